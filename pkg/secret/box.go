package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
)

// Box encrypts values for storage.
type Box struct {
	aead cipher.AEAD
}

// NewBox returns a box that only the same key can open.
func NewBox(key Key) *Box {
	block, err := aes.NewCipher(key.Derive("stored secrets"))
	if err != nil {
		panic(err) // Derived keys have a valid length.
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		panic(err) // The block is AES.
	}
	return &Box{aead: aead}
}

// Seal encrypts a value for use at one destination.
func (b *Box) Seal(value, destination string) []byte {
	return b.aead.Seal(nil, nil, []byte(value), []byte(destination))
}

// Open decrypts a value. It fails for any destination but the one that the
// value was sealed for, so changing a URL can't send a credential elsewhere.
func (b *Box) Open(sealed []byte, destination string) (string, error) {
	value, err := b.aead.Open(nil, nil, sealed, []byte(destination))
	if err != nil {
		return "", fmt.Errorf("open the secret for %s: %w", destination, err)
	}
	return string(value), nil
}
