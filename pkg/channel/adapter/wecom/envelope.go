package wecom

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"

	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// A plaintext has random bytes, the message's length, the message and the company's id, and is padded to the size of the key.
const keySize, randomSize, lengthSize = 32, 16, 4

// envelope opens what WeCom has signed and encrypted for one app.
type envelope struct {
	token, corpID string
	block         cipher.Block
	iv            []byte
}

func newEnvelope(token, encodingAESKey, corpID string) (envelope, error) {
	key, err := base64.RawStdEncoding.DecodeString(encodingAESKey)
	if err != nil || len(key) != keySize {
		return envelope{}, fault.Field("encodingAesKey", "miscopied", "encodingAesKey must be the 43 letters and digits that WeCom shows")
	}
	block, err := aes.NewCipher(key)
	return envelope{token: token, corpID: corpID, block: block, iv: key[:aes.BlockSize]}, err
}

func (e envelope) open(query url.Values, sealed string) ([]byte, error) {
	signed := []string{e.token, query.Get("timestamp"), query.Get("nonce"), sealed}
	slices.Sort(signed)
	sum := sha1.Sum([]byte(strings.Join(signed, "")))
	if !hmac.Equal(hex.AppendEncode(nil, sum[:]), []byte(query.Get("msg_signature"))) {
		return nil, fault.New(fault.Unauthenticated, "bad_signature", "msg_signature does not match the channel's token")
	}
	message, ok := e.decrypt(sealed)
	if !ok {
		return nil, fault.New(fault.Unauthenticated, "bad_signature", "the message is not for the channel's EncodingAESKey and company")
	}
	return message, nil
}

func (e envelope) decrypt(sealed string) ([]byte, bool) {
	ciphertext, err := base64.StdEncoding.DecodeString(sealed)
	if err != nil {
		return nil, false
	}
	plain, ok := wire.DecryptCBC(e.block, e.iv, ciphertext, keySize)
	if !ok || len(plain) < randomSize+lengthSize {
		return nil, false
	}
	length, rest := binary.BigEndian.Uint32(plain[randomSize:]), plain[randomSize+lengthSize:]
	if int64(length) > int64(len(rest)) || string(rest[length:]) != e.corpID {
		return nil, false
	}
	return rest[:length], true
}
