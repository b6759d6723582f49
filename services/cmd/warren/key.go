package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"warren/pkg/secret"
	"warren/pkg/store"
)

// Where --data keeps the key, and for the moment of a rotation the one before it.
const keyFile, spareKeyFile = "secret.key", "secret.key.old"

var errWrongKey = errors.New("--secret-key: this is not the key that the database was written with; logins and stored credentials need the original")

type keyFlags struct {
	SecretKey      string `placeholder:"KEY" help:"Root of the signing and encryption keys, of 32 characters or more."`
	SpareSecretKey string `placeholder:"KEY" help:"A second key to accept, while rotating from one to the other."`
}

// loadKey returns a key that accepts the one which the database was written
// with. It makes a new one only for a database that has never had one.
func (f keyFlags) loadKey(ctx context.Context, st *store.Store, data string) (_ secret.Key, err error) {
	if f.SecretKey == "" {
		if f, err = embeddedKeys(ctx, st, data); err != nil {
			return secret.Key{}, flagged("secret-key", err)
		}
	}
	key, err := f.parse()
	if err != nil {
		return key, err
	}
	if err := st.Write().AdoptKey(ctx, key.Fingerprint()); err != nil {
		return key, err
	}
	installation, err := st.Read().Installation(ctx)
	if _, accepted := key.Having(installation.KeyFingerprint); err == nil && !accepted {
		err = errWrongKey
	}
	return key, err
}

// keysInData returns what --data holds, which may be nothing.
func keysInData(data string) (keys keyFlags, _ error) {
	for file, text := range map[string]*string{keyFile: &keys.SecretKey, spareKeyFile: &keys.SpareSecretKey} {
		content, err := os.ReadFile(filepath.Join(data, file))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return keys, err
		}
		*text = strings.TrimSpace(string(content))
	}
	return keys, nil
}

// parse returns the key with its spare.
func (f keyFlags) parse() (secret.Key, error) {
	key, err := secret.Parse(strings.TrimSpace(f.SecretKey))
	if err != nil || f.SpareSecretKey == "" {
		return key, flagged("secret-key", err)
	}
	spare, err := secret.Parse(strings.TrimSpace(f.SpareSecretKey))
	return key.WithSpare(spare), flagged("spare-secret-key", err)
}

func embeddedKeys(ctx context.Context, st *store.Store, data string) (keyFlags, error) {
	if keys, err := keysInData(data); err != nil || keys.SecretKey != "" {
		return keys, err
	}
	file := filepath.Join(data, keyFile)
	installation, err := st.Read().Installation(ctx)
	if err != nil {
		return keyFlags{}, err
	}
	if installation.KeyFingerprint != "" {
		return keyFlags{}, fmt.Errorf("the database was written with a key, but none is given and %s is missing; restore that file or give the key", file)
	}
	generated := secret.Generate()
	return keyFlags{SecretKey: generated}, atomic.WriteFile(file, strings.NewReader(generated+"\n"))
}

// replaceEmbeddedKey writes a new key, and keeps the old one as the spare. If a
// rotation was cut short there is a spare already, and nothing is written.
func replaceEmbeddedKey(ctx context.Context, st *store.Store, data string) error {
	keys, err := embeddedKeys(ctx, st, data)
	if err != nil || keys.SpareSecretKey != "" && keys.SpareSecretKey != keys.SecretKey {
		return err
	}
	if err := atomic.WriteFile(filepath.Join(data, spareKeyFile), strings.NewReader(keys.SecretKey)); err != nil {
		return err
	}
	return atomic.WriteFile(filepath.Join(data, keyFile), strings.NewReader(secret.Generate()+"\n"))
}

// retireSpareKey moves it to a file that Warren never reads, and returns that. The key is
// not deleted, since this may be the only copy of what opens the backups made with it.
func retireSpareKey(data string) (string, error) {
	retired := filepath.Join(data, keyFile+".until-"+time.Now().UTC().Format("20060102T150405.000Z"))
	return retired, os.Rename(filepath.Join(data, spareKeyFile), retired)
}
