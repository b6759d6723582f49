package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"os"
	"strings"

	"warren/pkg/egress"
	"warren/pkg/vfs"
)

// maxRootsSize is about ten times a system's own bundle.
const maxRootsSize = 2 << 20

// networkFlags are for every command that connects to anything.
type networkFlags struct {
	CAFile string `name:"ca-file" placeholder:"FILE" help:"PEM certificates to trust besides the system's."`
}

// trust returns what every TLS client starts from, once the proxy's variables have been found sound.
func (f networkFlags) trust() (*tls.Config, error) {
	if err := egress.CheckProxy(); err != nil {
		return nil, err
	}
	trust, err := loadTrust(f.CAFile)
	return trust, flagged("ca-file", err)
}

func loadTrust(file string) (*tls.Config, error) {
	if file == "" {
		return &tls.Config{}, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	roots, err := readRoots(file)
	if err != nil {
		return nil, err
	}
	pool.AppendCertsFromPEM(roots)
	return &tls.Config{RootCAs: pool}, nil
}

// readRoots returns a file's certificates as clean PEM. It finds them itself, since [pem.Decode] silently
// passes over one that is damaged, is indented, follows a byte order mark or shares a line with the last.
func readRoots(name string) (roots []byte, _ error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(vfs.Text(file), maxRootsSize+1))
	blocks := strings.Split(string(content), "-----BEGIN CERTIFICATE-----")[1:]
	switch {
	case err != nil:
		return nil, err
	case len(content) > maxRootsSize:
		return nil, fmt.Errorf("%s has over %d MiB", name, maxRootsSize>>20)
	case len(blocks) == 0:
		return nil, fmt.Errorf("%s has no PEM certificate; `openssl x509 -inform der` converts a binary one", name)
	}
	for i, block := range blocks {
		encoded, _, _ := strings.Cut(block, "-----END")
		der, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
		if err == nil {
			_, err = x509.ParseCertificate(der)
		}
		if err != nil {
			return nil, fmt.Errorf("certificate %d in %s can't be used: %w", i+1, name, err)
		}
		roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
	}
	return roots, nil
}
