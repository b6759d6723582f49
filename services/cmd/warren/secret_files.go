package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"warren/pkg/vfs"
)

// secretFlags are those whose value is, or may hold, a credential.
var secretFlags = []string{
	"admin-password", "blob-url", "database-url", "nats-url", "oidc-client-secret",
	"redis-url", "sandbox-key", "secret-key", "spare-secret-key", "token",
}

const maxSecretSize = 64 << 10

// secretFromFile reads a secret flag that is not otherwise given from the file that
// its variable with _FILE names, which is how containers and systemd hand secrets over.
func secretFromFile(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if !slices.Contains(secretFlags, flag.Name) {
		return nil, nil
	}
	variable := flag.Envs[0]
	name := os.Getenv(variable + "_FILE")
	if name == "" || os.Getenv(variable) != "" {
		return nil, nil
	}
	value, err := readSecret(name)
	if err != nil {
		return nil, fmt.Errorf("%s_FILE: %w", variable, err)
	}
	return value, nil
}

// secretFiles returns every file that such a variable names, whichever command it is for.
func secretFiles() (names []string) {
	for _, flag := range secretFlags {
		if name := os.Getenv("WARREN_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_")) + "_FILE"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// readSecret refuses an empty file, since a flag without a value may mean a new key or an embedded store.
func readSecret(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(vfs.Text(file), maxSecretSize+1))
	value, rest, _ := strings.Cut(string(content), "\n")
	value = strings.TrimRight(value, "\r")
	switch {
	case err != nil:
		return "", err
	case len(content) > maxSecretSize:
		return "", fmt.Errorf("%s has over %d KiB", name, maxSecretSize>>10)
	case strings.TrimSpace(value+rest) == "":
		return "", fmt.Errorf("%s is empty", name)
	case strings.Contains(value, "\x00") || strings.TrimSpace(rest) != "":
		return "", fmt.Errorf("%s must be one line of UTF-8", name)
	}
	return value, nil
}
