package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"

	"warren/pkg/egress"
)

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
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	pem, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s has no PEM certificate; `openssl x509 -inform der` converts a binary one", file)
	}
	return &tls.Config{RootCAs: roots}, nil
}
