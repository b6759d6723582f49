package feishu

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

const exampleKey, exampleBody = "test key", `{"encrypt":"P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="}`

func TestThePublishedEnvelopeOpens(t *testing.T) {
	plain, ok := decrypt(exampleKey, []byte(exampleBody))
	require.True(t, ok)
	require.Equal(t, "hello world", string(plain))
	_, ok = decrypt("another key", []byte(exampleBody))
	require.False(t, ok)
}

// FuzzDecrypt takes its input as a body, as what a body holds, and as a plaintext with its padding.
func FuzzDecrypt(f *testing.F) {
	for _, seed := range []string{exampleBody, "", `{"encrypt":""}`, `{"encrypt":"AAAAAAAAAAAAAAAAAAAAAA=="}`, `{"encrypt":7}`, "hello world\x05\x05\x05\x05\x05", "hello world\x05\x05\x04\x05\x05"} {
		f.Add([]byte(seed))
	}
	for _, pad := range []byte{0, 16, 17, 255} {
		f.Add(bytes.Repeat([]byte{pad}, 32))
	}
	key := sha256.Sum256([]byte(exampleKey))
	block, err := aes.NewCipher(key[:])
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, input []byte) {
		open := func(sealed []byte) ([]byte, bool) {
			body, err := json.Marshal(map[string][]byte{"encrypt": sealed})
			require.NoError(t, err)
			return decrypt(exampleKey, body)
		}
		decrypt(exampleKey, input)
		open(input)
		padded := input[:len(input)-len(input)%aes.BlockSize]
		sealed := make([]byte, aes.BlockSize+len(padded))
		cipher.NewCBCEncrypter(block, sealed[:aes.BlockSize]).CryptBlocks(sealed[aes.BlockSize:], padded)
		if plain, ok := open(sealed); ok {
			pad := aes.BlockSize - len(plain)%aes.BlockSize
			require.Equal(t, padded, slices.Concat(plain, bytes.Repeat([]byte{byte(pad)}, pad)))
		}
	})
}

func part(id string, seq, sum int, payload string) []byte {
	raw := appendNumber(nil, methodField, 1)
	for _, header := range [][2]string{{"message_id", id}, {"seq", strconv.Itoa(seq)}, {"sum", strconv.Itoa(sum)}} {
		raw = appendBytes(raw, headerField, appendBytes(appendBytes(nil, keyField, []byte(header[0])), valueField, []byte(header[1])))
	}
	return appendBytes(raw, payloadField, []byte(payload))
}

func FuzzFrames(f *testing.F) {
	f.Add(pingFrame(7), part("a", 0, 1, `{"header":{"event_type":"im.message.receive_v1"}}`))
	f.Add(part("a", 1, 2, "}"), part("a", 0, 2, "{"))
	f.Add(part("a", 5, 9, "x"), part("a", 0, 2, "y"))
	f.Add(part("a", -1, 2, ""), part("a", 0, 1<<31-1, ""))
	f.Add([]byte("\x2a\xff\xff\xff\xff\x0f"), []byte("\x2a\x02\x0a\x05"))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var incomplete assembly
		for _, raw := range [][]byte{first, second} {
			received, ok := parseFrame(raw)
			if !ok {
				continue
			}
			ack, ok := parseFrame(received.ack())
			require.True(t, ok)
			require.Equal(t, frame{headers: received.headers, envelope: received.envelope, payload: []byte(`{"code":200}`)}, ack)
			payload, _ := incomplete.add(received)
			require.LessOrEqual(t, len(payload), len(first)+len(second))
			eventsIn(payload)
		}
	})
}

func TestPartsThatNeverAddUpAreNotKept(t *testing.T) {
	var incomplete assembly
	for i := range 3 * maxHeldParts {
		received, _ := parseFrame(part(strconv.Itoa(i), 0, 2, "x"))
		_, whole := incomplete.add(received)
		require.False(t, whole)
		require.LessOrEqual(t, len(incomplete.parts), maxHeldParts)
	}
}
