package drivertest

import (
	"context"
	"encoding/pem"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"warren/pkg/access"
	"warren/pkg/rpc"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	sandboxservice "warren/services/sandbox"
	"warren/services/sandbox/driver"
)

// Limits are small, so that they are quick to reach.
var Limits = sandbox.Limits{CPUs: 2, CPUTime: 3 * time.Second, Memory: 192 << 20, Processes: 64, Disk: 64 << 20, Idle: time.Hour}

// patience is for what should happen at once, on a busy machine.
const patience = 2 * time.Minute

// Service is a sandbox service on loopback, and a client of it.
type Service struct {
	*sandbox.Client
	// Destroyed gets a value whenever a sandbox has been, the trial one included.
	Destroyed chan struct{}
	// Stop tells the service to, and Stopped is closed when it has.
	Stop    func()
	Stopped chan struct{}

	address string
	key     secret.Key

	mu      sync.Mutex
	streams []*stream
}

// Serve runs a service until the test ends. It trusts the servers of package httptest.
func Serve(t testing.TB, d driver.Driver, adjust ...func(*sandboxservice.Config)) *Service {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &Service{address: listener.Addr().String(), Destroyed: make(chan struct{}, 1000)}
	s.key, err = secret.Parse(secret.Generate())
	require.NoError(t, err)
	sample := httptest.NewTLSServer(http.NotFoundHandler())
	sample.Close()
	config := sandboxservice.Config{
		Driver: watchedDriver{d, s}, Limits: Limits, MaxSandboxes: 8, Key: s.key, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Roots: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: sample.Certificate().Raw}),
	}
	for _, adjust := range adjust {
		adjust(&config)
	}
	ctx, stop := context.WithCancel(t.Context())
	s.Stop, s.Stopped = stop, make(chan struct{})
	var failure error
	go func() {
		defer close(s.Stopped)
		failure = sandboxservice.Serve(ctx, config, listener)
	}()
	t.Cleanup(func() {
		Await(t, s.Stopped)
		require.NoError(t, failure)
	})
	s.Client, _ = s.Dial(t)
	return s
}

// Dial returns another client, and a function that breaks its connection.
func (s *Service) Dial(t testing.TB) (_ *sandbox.Client, drop func()) {
	t.Helper()
	dialled := make(chan net.Conn, 100)
	conn, err := grpc.NewClient("passthrough:///"+s.address, rpc.Sign(s.key), rpc.SignStreams(s.key), grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			dialled <- conn
			return conn, err
		}))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return sandbox.NewClient(conn), func() { (<-dialled).Close() }
}

// Context returns one that a client can sign.
func Context(t testing.TB) context.Context {
	return access.WithActor(t.Context(), access.Actor{ID: "ada"})
}

// crash destroys every sandbox behind the service's back, and waits until it has noticed.
func (s *Service) crash(t testing.TB) {
	s.mu.Lock()
	streams := s.streams
	s.streams = nil
	s.mu.Unlock()
	for _, stream := range streams {
		require.NoError(t, stream.destroy())
		Await(t, stream.closed)
	}
}

// Await returns the next value from a channel.
func Await[T any](t testing.TB, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(patience):
		require.FailNow(t, "waited in vain")
	}
	return value
}

type watchedDriver struct {
	driver.Driver
	service *Service
}

func (d watchedDriver) Start(ctx context.Context, spec driver.Spec) (io.ReadWriteCloser, error) {
	started, err := d.Driver.Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	s := &stream{ReadWriter: started, destroy: sync.OnceValue(started.Close), closed: make(chan struct{}), service: d.service}
	d.service.mu.Lock()
	defer d.service.mu.Unlock()
	d.service.streams = append(d.service.streams, s)
	return s, nil
}

type stream struct {
	io.ReadWriter
	service *Service
	destroy func() error
	closed  chan struct{}
}

func (s *stream) Close() error {
	err := s.destroy()
	close(s.closed)
	s.service.Destroyed <- struct{}{}
	return err
}
