package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"warren/pkg/secret"
	"warren/pkg/store"
)

// loadKey returns the key that the database was written with. It makes a new
// one only for a database that has never had one.
func loadKey(ctx context.Context, st *store.Store, text, data string) (secret.Key, error) {
	if text == "" {
		var err error
		if text, err = embeddedKey(ctx, st, filepath.Join(data, "secret.key")); err != nil {
			return secret.Key{}, err
		}
	}
	key, err := secret.Parse(strings.TrimSpace(text))
	if err != nil {
		return key, err
	}
	if err := st.Write().AdoptKey(ctx, key.Fingerprint()); err != nil {
		return key, err
	}
	installation, err := st.Read().Installation(ctx)
	if err == nil && installation.KeyFingerprint != key.Fingerprint() {
		err = errors.New("this is not the key that the database was written with; logins and stored credentials need the original")
	}
	return key, err
}

func embeddedKey(ctx context.Context, st *store.Store, file string) (string, error) {
	text, err := os.ReadFile(file)
	if !errors.Is(err, fs.ErrNotExist) {
		return string(text), err
	}
	installation, err := st.Read().Installation(ctx)
	if err != nil {
		return "", err
	}
	if installation.KeyFingerprint != "" {
		return "", fmt.Errorf("the database was written with a key, but none is given and %s is missing; restore that file or give the key", file)
	}
	generated := secret.Generate()
	return generated, atomic.WriteFile(file, strings.NewReader(generated+"\n"))
}
