package wire

import (
	"bytes"
	"crypto/cipher"
)

// DecryptCBC undoes CBC, and PKCS #7 padding to a multiple of padTo bytes. It proves nothing about who encrypted.
func DecryptCBC(block cipher.Block, iv, ciphertext []byte, padTo int) ([]byte, bool) {
	if len(ciphertext) == 0 || len(ciphertext)%block.BlockSize() != 0 {
		return nil, false
	}
	padded := make([]byte, len(ciphertext))
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(padded, ciphertext)
	pad := padded[len(padded)-1]
	plain, ok := bytes.CutSuffix(padded, bytes.Repeat([]byte{pad}, int(pad)))
	if !ok || pad == 0 || int(pad) > padTo {
		return nil, false
	}
	return plain, true
}
