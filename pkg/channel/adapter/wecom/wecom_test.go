package wecom

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/binary"
	"net/url"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter"
)

// These are from WeCom's published example.
const (
	exampleKey, exampleCorp = "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7"
	exampleEcho             = "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ=="
)

func example(t testing.TB) envelope {
	e, err := newEnvelope("QDG6eK", exampleKey, exampleCorp)
	require.NoError(t, err)
	return e
}

func TestThePublishedEnvelopeOpens(t *testing.T) {
	query := url.Values{"msg_signature": {"5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3"}, "timestamp": {"1409659589"}, "nonce": {"263014780"}}
	message, err := example(t).open(query, exampleEcho)
	require.NoError(t, err)
	require.Equal(t, "1616140317555161061", string(message))
	_, err = newEnvelope("QDG6eK", exampleKey[1:], exampleCorp)
	require.ErrorContains(t, err, "43 letters")
}

// laidOut is a plaintext as it should be.
func laidOut(random, message []byte, pad int) []byte {
	return slices.Concat(random, binary.BigEndian.AppendUint32(nil, uint32(len(message))), message, []byte(exampleCorp), bytes.Repeat([]byte{byte(pad)}, pad))
}

// FuzzDecrypt encrypts its input, since other bytes would hardly ever get past the padding.
func FuzzDecrypt(f *testing.F) {
	e := example(f)
	seal := func(plain []byte) string {
		sealed := slices.Clone(plain)
		cipher.NewCBCEncrypter(e.block, e.iv).CryptBlocks(sealed, sealed)
		return base64.StdEncoding.EncodeToString(sealed)
	}
	for pad := 1; pad <= 33; pad++ {
		message := bytes.Repeat([]byte("m"), 58-pad)
		plain := laidOut(make([]byte, 16), message, pad)
		opened, ok := e.decrypt(seal(plain))
		require.Equal(f, pad <= 32, ok, pad)
		require.True(f, !ok || bytes.Equal(message, opened))
		f.Add(plain)
	}
	for _, seed := range [][]byte{nil, []byte(exampleEcho), make([]byte, 32), bytes.Repeat([]byte{32}, 32), bytes.Repeat([]byte{32}, 16), append(bytes.Repeat([]byte{0xff}, 31), 1)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, plain []byte) {
		e.decrypt(string(plain))
		plain = plain[:len(plain)-len(plain)%aes.BlockSize]
		if message, ok := e.decrypt(seal(plain)); ok {
			require.Equal(t, plain, laidOut(plain[:16], message, int(plain[len(plain)-1])))
		}
	})
}

func TestPostsKeepToWhatWeComDelivers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pace
		var sent []time.Time
		for len(sent) < 2100 {
			if wait := p.take(adapter.Chat{ID: "ada"}); wait > 0 {
				require.GreaterOrEqual(t, len(sent), 30)
				<-time.After(wait)
			} else {
				sent = append(sent, time.Now())
			}
		}
		require.Zero(t, p.take(adapter.Chat{ID: "grace"}))
		for most, within := range map[int]time.Duration{30: time.Minute, 1000: time.Hour} {
			for i := range sent[most:] {
				require.Greater(t, sent[i+most].Sub(sent[i]), within)
			}
		}
		require.Less(t, time.Since(sent[0]), 130*time.Minute)
	})
}
