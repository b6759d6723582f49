package corporate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Authority is a private root, and the certificate that it has issued for 127.0.0.1 and all of [Domain].
type Authority struct {
	CAFile, CertFile, KeyFile string

	issued tls.Certificate
}

func newAuthority(t testing.TB) (a Authority) {
	t.Helper()
	write := func(kind string, der []byte, err error) string {
		require.NoError(t, err)
		file := filepath.Join(t.TempDir(), "file.pem")
		require.NoError(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return file
	}
	rootKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	from, until := time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	root := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Private root"}, NotBefore: from, NotAfter: until,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	leaf := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Every host"}, NotBefore: from, NotAfter: until,
		DNSNames: []string{"*" + Domain}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	der, err := x509.CreateCertificate(rand.Reader, root, root, rootKey.Public(), rootKey)
	a.CAFile = write("CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, leaf, root, key.Public(), rootKey)
	a.CertFile = write("CERTIFICATE", der, err)
	der, err = x509.MarshalPKCS8PrivateKey(key)
	a.KeyFile = write("PRIVATE KEY", der, err)
	a.issued, err = tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
	require.NoError(t, err)
	return a
}

func (a Authority) serverConfig() *tls.Config {
	return &tls.Config{Certificates: []tls.Certificate{a.issued}}
}
