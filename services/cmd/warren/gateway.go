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
	"time"

	"google.golang.org/grpc"

	"warren/services/gateway"
)

// drainTimeout is how long requests in flight may take to finish when stopping.
const drainTimeout = 10 * time.Second

type gatewayFlags struct {
	Listen        string `default:"127.0.0.1:8080" help:"Address of the console and the API."`
	PublicURL     string `placeholder:"URL" help:"The address that users see, if it is not --listen."`
	AdminPassword string `placeholder:"PASSWORD" help:"Creates the user admin on first start. Without it, a one-time setup link is printed."`
}

func (f gatewayFlags) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	return listener, nil
}

func (f gatewayFlags) publicURL(listener net.Listener) (*url.URL, error) {
	if f.PublicURL == "" {
		address := listener.Addr().(*net.TCPAddr)
		if address.IP.IsUnspecified() {
			return &url.URL{Scheme: "http", Host: net.JoinHostPort("localhost", strconv.Itoa(address.Port))}, nil
		}
		return &url.URL{Scheme: "http", Host: address.String()}, nil
	}
	public, err := url.Parse(strings.TrimSuffix(f.PublicURL, "/"))
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Host == "" || public.RequestURI() != "/" {
		return nil, errors.New("--public-url: must be http:// or https:// and a host, with no path")
	}
	return public, nil
}

func (f gatewayFlags) serveGateway(ctx context.Context, log *slog.Logger, shared *state, listener net.Listener, runners grpc.ClientConnInterface) error {
	public, err := f.publicURL(listener)
	if err != nil {
		return err
	}
	service, err := gateway.New(ctx, gateway.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Key: shared.key, Profiles: shared.profiles,
		Runners: runners, PublicURL: public, Log: log,
	})
	if err != nil {
		return err
	}
	if f.AdminPassword != "" {
		if err := service.EnsureAdmin(ctx, f.AdminPassword); err != nil {
			return fmt.Errorf("--admin-password: %w", err)
		}
	}
	switch link, err := service.SetupLink(ctx); {
	case err != nil:
		return err
	case link != "":
		fmt.Println("Warren is ready. Create the first account at", link)
	default:
		fmt.Println("Warren is ready at", public)
	}

	server := &http.Server{
		Handler: service, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(service.EndStreams)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}
