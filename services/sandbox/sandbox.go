// Package sandbox is the service that runs commands in isolation. It holds no
// credential for the database, the blob store or a model.
package sandbox

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/rpc"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/internal/box"
	"warren/services/sandbox/internal/proxy"
)

// Config is what the service depends on.
type Config struct {
	Driver       driver.Driver
	Limits       sandbox.Limits
	MaxSandboxes int
	// Grace is how long commands in the foreground may go on once the service is told to stop.
	Grace time.Duration
	// Checked, unless nil, is called whenever the service has found out whether it can make sandboxes.
	Checked func()
	// Images is as in [sandbox.Status]. No caller can have another run.
	Images []string
	// Key is what callers sign with.
	Key secret.Key
	// Roots are PEM certificates that the proxy and commands trust besides the system's.
	Roots []byte
	// Proxy is the operator's, as in [http.Transport]. It may be nil.
	Proxy func(*http.Request) (*url.URL, error)
	Log   *slog.Logger
}

// Serve answers calls until ctx ends, lets commands finish, and then destroys every
// sandbox. If the driver can't work it serves all the same, and its status says why.
func Serve(ctx context.Context, config Config, listener net.Listener, options ...grpc.ServerOption) error {
	boxes, err := config.boxes()
	if err != nil {
		return err
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	maker := &maker{life: life, driver: config.Driver, boxes: boxes, log: config.Log, checked: config.Checked}
	pool := newPool(life, maker, config.MaxSandboxes)
	defer maker.checks.Wait()
	defer pool.close()
	defer cancel()
	maker.check()
	go pool.reapIdle(config.Limits.Idle)

	server := rpc.NewServer(config.Key, config.Log, append(options, grpc.MaxRecvMsgSize(sandbox.MaxMessageSize), grpc.WaitForHandlers(true))...)
	sandboxv1.RegisterSandboxServiceServer(server, &service{maker: maker, pool: pool, images: config.Images})
	healthv1.RegisterHealthServer(server, health.NewServer())
	context.AfterFunc(ctx, func() {
		pool.drain(config.Grace)
		cancel()
		server.Stop()
	})
	if err := server.Serve(listener); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

func (c Config) boxes() (box.Config, error) {
	authority, err := proxy.NewAuthority()
	if err != nil {
		return box.Config{}, err
	}
	trust := &tls.Config{}
	if len(c.Roots) > 0 {
		if trust.RootCAs, err = x509.SystemCertPool(); err != nil {
			return box.Config{}, err
		}
		trust.RootCAs.AppendCertsFromPEM(c.Roots)
	}
	// The same file may hold a private key, so only its certificates are passed on.
	roots := authority.PEM()
	for block, rest := pem.Decode(c.Roots); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			roots = append(roots, pem.EncodeToMemory(block)...)
		}
	}
	return box.Config{Limits: c.Limits, Roots: roots, Proxy: proxy.Config{Authority: authority, Trust: trust, Upstream: c.Proxy}}, nil
}
