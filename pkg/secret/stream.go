package secret

import (
	"errors"
	"io"

	"filippo.io/age"
)

// scryptCost is low, at 16 MiB of memory, because a root key is too long to guess.
// A file may ask for up to maxScryptCost, which is what the age program uses.
const scryptCost, maxScryptCost = 14, 18

// StreamStart is how an encrypted stream begins.
const StreamStart = "age-encryption.org/v1\n"

// ErrOtherKey means that a stream was encrypted with none of the keys.
var ErrOtherKey = errors.New("it was encrypted with another key")

// Encrypt returns a stream in the age format, whose passphrase is the key's text.
// So that text alone opens it, even without Warren. It is whole only once it is closed.
func (k Key) Encrypt(w io.Writer) (io.WriteCloser, error) {
	recipient, err := age.NewScryptRecipient(string(k.root))
	if err != nil {
		return nil, err
	}
	recipient.SetWorkFactor(scryptCost)
	return age.Encrypt(w, recipient)
}

// Decrypt opens such a stream with any of the keys. It gives no byte that has been
// altered, and fails instead of ending if the stream has been cut off.
func Decrypt(r io.Reader, keys ...Key) (io.Reader, error) {
	identities := make([]age.Identity, len(keys))
	for i, key := range keys {
		identity, err := age.NewScryptIdentity(string(key.root))
		if err != nil {
			return nil, err
		}
		identity.SetMaxWorkFactor(maxScryptCost)
		identities[i] = identity
	}
	plain, err := age.Decrypt(r, identities...)
	if _, other := errors.AsType[*age.NoIdentityMatchError](err); other {
		return nil, ErrOtherKey
	}
	return plain, err
}
