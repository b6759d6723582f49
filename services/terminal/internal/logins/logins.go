// Package logins keeps the API tokens that `warren login` has saved, each under
// the one address that it may be sent to, in a file that only its user can read.
package logins

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Login is what is kept for one server. It has no password.
type Login struct {
	Token string `json:"token"`
	// Pasted is set for a token that was made elsewhere, and so may be in use there.
	Pasted bool `json:"pasted,omitempty"`
	// CAFile is the absolute path of the certificates that were trusted when signing in.
	CAFile string `json:"caFile,omitempty"`
}

// File is all of a user's logins.
type File struct {
	// Current is the address that commands use unless they are given one.
	Current string `json:"current"`
	// Servers are by [Address].
	Servers map[string]Login `json:"servers"`
}

func path() (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find where to keep logins: %w", err)
	}
	return filepath.Join(folder, "warren", "logins.json"), nil
}

// Read returns no logins for a user who has no file, or no folder for one.
func Read() (File, error) {
	file := File{}
	if name, homeless := path(); homeless == nil {
		content, err := os.ReadFile(name)
		if err == nil {
			err = json.Unmarshal(content, &file)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return File{}, fmt.Errorf("read %s; delete it and sign in again: %w", name, err)
		}
	}
	return file, nil
}

// Save keeps a login and makes it the current one. It returns the one that this replaces, if any.
func Save(address string, login Login) (replaced Login, _ error) {
	err := change(func(file *File) {
		replaced, file.Servers[address], file.Current = file.Servers[address], login, address
	})
	return replaced, err
}

// Forget removes a login. No other takes its place as the current one, or the next command might act on the wrong server.
func Forget(address string) error {
	return change(func(file *File) {
		if delete(file.Servers, address); file.Current == address {
			file.Current = ""
		}
	})
}

func change(edit func(*File)) error {
	name, err := path()
	if err != nil {
		return err
	}
	file, err := Read()
	if err != nil {
		return err
	}
	if file.Servers == nil {
		file.Servers = map[string]Login{}
	}
	edit(&file)
	if err := write(name, file); err != nil {
		return fmt.Errorf("save %s: %w", name, err)
	}
	return nil
}

func write(name string, file File) error {
	content, err := json.MarshalIndent(file, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	// The new file is private, unless there is an old one to take its mode from.
	if err := os.Chmod(name, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomic.WriteFile(name, bytes.NewReader(append(content, '\n')))
}
