package feishu

import (
	"crypto/aes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	// maxChallenge is in bytes. Nothing larger is decrypted without a signature.
	maxChallenge = 1 << 10
	// maxAge is past Feishu's last retry, at about 7 hours, and within the time for which a message's id is remembered.
	maxAge = 24 * time.Hour
)

// errUnverified is the one answer to all that is not signed, or its padding could be probed.
var errUnverified = fault.New(fault.Unauthenticated, "bad_signature", "the request does not match the channel's Encrypt Key and Verification Token")

// Receive takes the challenge without a signature, since Feishu gives it none. Its token is its proof.
func (f *feishu) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	signed := f.signed(request.Header, body)
	if !signed && len(body) > maxChallenge {
		return adapter.Receipt{}, errUnverified
	}
	payload, ok := decrypt(f.encryptKey, body)
	var callback struct {
		Type, Token, Challenge string
		Header                 struct {
			Created int64 `json:"create_time,string"`
		}
	}
	switch readable := json.Unmarshal(payload, &callback) == nil; {
	case readable && callback.Type == "url_verification" && hmac.Equal([]byte(callback.Token), []byte(f.verificationToken)):
		answer, err := json.Marshal(map[string]string{"challenge": callback.Challenge})
		return adapter.Receipt{Answer: answer}, err
	case !ok, !signed, callback.Type == "url_verification":
		return adapter.Receipt{}, errUnverified
	}
	events := eventsIn(payload)
	if len(events) > 0 && time.Since(time.UnixMilli(callback.Header.Created)) > maxAge {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "stale_signature", "the event is more than a day old")
	}
	return adapter.Receipt{Events: events}, nil
}

func (f *feishu) signed(header http.Header, body []byte) bool {
	hash := sha256.New()
	// Writing to a hash can't fail.
	_, _ = io.WriteString(hash, header.Get("X-Lark-Request-Timestamp")+header.Get("X-Lark-Request-Nonce")+f.encryptKey)
	_, _ = hash.Write(body)
	return hmac.Equal(hex.AppendEncode(nil, hash.Sum(nil)), []byte(header.Get("X-Lark-Signature")))
}

func decrypt(encryptKey string, body []byte) ([]byte, bool) {
	var envelope struct{ Encrypt []byte }
	key := sha256.Sum256([]byte(encryptKey))
	block, err := aes.NewCipher(key[:])
	if err != nil || json.Unmarshal(body, &envelope) != nil || len(envelope.Encrypt) < aes.BlockSize {
		return nil, false
	}
	return wire.DecryptCBC(block, envelope.Encrypt[:aes.BlockSize], envelope.Encrypt[aes.BlockSize:], aes.BlockSize)
}
