package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"warren/pkg/egress"
	"warren/services/gateway"
)

// drainTimeout is how long requests in flight may take to finish when stopping.
const drainTimeout = 10 * time.Second

// maxHeaderSize is for a request's URL and headers together.
const maxHeaderSize = 64 << 10

type frontFlags struct {
	Listen    string `default:"127.0.0.1:8080" help:"Address of the console and the API."`
	PublicURL string `placeholder:"URL" help:"The address that users see, if it is not --listen."`
}

// front is the HTTP server. It is up before the gateway is, so that a
// supervisor can tell a process that waits for its stores from one that hangs.
type front struct {
	server  *http.Server
	public  *url.URL
	gateway atomic.Pointer[gateway.Gateway]
	failed  chan error
	// routes holds what is not the gateway's.
	routes http.ServeMux
}

func (f frontFlags) listen(ctx context.Context, log *slog.Logger) (*front, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Listen)
	if err != nil {
		return nil, flagged("listen", err)
	}
	public, err := f.publicURL(listener.Addr().(*net.TCPAddr))
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	front := &front{public: public, failed: make(chan error, 1)}
	front.server = &http.Server{
		Handler: front, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: maxHeaderSize,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() { front.failed <- front.server.Serve(listener) }()
	return front, nil
}

func (f frontFlags) publicURL(address *net.TCPAddr) (*url.URL, error) {
	if f.PublicURL == "" {
		if address.IP == nil || address.IP.IsUnspecified() {
			return &url.URL{Scheme: "http", Host: net.JoinHostPort("localhost", strconv.Itoa(address.Port))}, nil
		}
		return &url.URL{Scheme: "http", Host: address.String()}, nil
	}
	public, err := parseURL(strings.TrimSuffix(f.PublicURL, "/"), "http", "https")
	if err != nil {
		return nil, flagged("public-url", err)
	}
	// Browsers and identity providers compare it letter by letter with their own spelling.
	origin, err := egress.Origin(public.String())
	if err != nil || public.RequestURI() != "/" || public.Fragment != "" {
		return nil, errors.New("--public-url: must have a host and no path")
	}
	return url.Parse(origin)
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch service := f.gateway.Load(); {
	case r.URL.Path == "/healthz":
		fmt.Fprintln(w, "ok")
	case f.routed(r):
		f.routes.ServeHTTP(w, r)
	case service == nil:
		gateway.AnswerStarting(w, r)
	default:
		service.ServeHTTP(w, r)
	}
}

func (f *front) routed(r *http.Request) bool {
	_, pattern := f.routes.Handler(r)
	return pattern != ""
}

func (f *front) open(service *gateway.Gateway) {
	f.server.RegisterOnShutdown(service.EndStreams)
	f.gateway.Store(service)
}

// wait serves until ctx ends, and then lets requests in flight finish.
func (f *front) wait(ctx context.Context) error {
	select {
	case err := <-f.failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if f.server.Shutdown(ctx) != nil {
		return f.server.Close()
	}
	return nil
}
