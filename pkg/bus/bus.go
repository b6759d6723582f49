// Package bus carries what is happening right now between processes. Anything
// on it may be lost, which costs time but never data: the journal and the run's
// row say the same, and every listener also reads those.
package bus

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Bus is a connection to NATS.
type Bus struct {
	conn     *nats.Conn
	embedded *server.Server
	log      *slog.Logger
	unsent   atomic.Uint64
}

// Embedded starts a bus inside this process. It opens no port.
func Embedded(log *slog.Logger) (*Bus, error) {
	embedded, err := server.NewServer(&server.Options{DontListen: true, NoSigs: true, NoLog: true, NoSystemAccount: true})
	if err != nil {
		return nil, fmt.Errorf("create the bus: %w", err)
	}
	embedded.Start()
	if !embedded.ReadyForConnections(time.Minute) {
		return nil, errors.New("the bus did not start")
	}
	conn, err := nats.Connect("", nats.InProcessServer(embedded), logErrors(log))
	if err != nil {
		embedded.Shutdown()
		return nil, fmt.Errorf("connect to the bus: %w", err)
	}
	return &Bus{conn: conn, embedded: embedded, log: log}, nil
}

// Connect joins a NATS server or cluster, by a list of URLs with commas between.
// It fails only if a server answers and refuses: one that is down is joined
// once it is up, and again after any outage.
func Connect(urls string, trust *tls.Config, log *slog.Logger) (*Bus, error) {
	options := []nats.Option{
		nats.Name("warren"), logErrors(log), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second), nats.IgnoreAuthErrorAbort(),
		// Nothing on the bus is worth delivering late, or worth holding up a run for.
		nats.ReconnectBufSize(-1), nats.FlusherTimeout(time.Second), nats.PingInterval(2 * time.Second),
		nats.DisconnectErrHandler(func(conn *nats.Conn, err error) {
			if !conn.IsClosed() {
				log.Warn("the bus is down, so answers appear only when they are whole", "error", err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("the bus is up") }),
	}
	// The client can't be given roots without also requiring TLS.
	secure := strings.Contains(strings.ToLower(urls), "tls://")
	if secure {
		options = append(options, nats.Secure(trust.Clone()))
	}
	conn, err := nats.Connect(urls, options...)
	if _, unreachable := errors.AsType[*net.OpError](err); unreachable || errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) {
		log.Warn("the bus is down, so answers appear only when they are whole", "error", err)
		conn, err = nats.Connect(urls, append(options, nats.RetryOnFailedConnect(true),
			nats.ConnectHandler(func(*nats.Conn) { log.Info("the bus is up") }))...)
	}
	if errors.Is(err, nats.ErrTLS) && !secure {
		return nil, fmt.Errorf("the server requires TLS, and a private authority is trusted only with tls:// in place of nats://: %w", err)
	} else if err != nil {
		return nil, err
	}
	return &Bus{conn: conn, log: log}, nil
}

func logErrors(log *slog.Logger) nats.Option {
	return nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		// A slow listener loses messages by design, and catches up by itself.
		if !errors.Is(err, nats.ErrSlowConsumer) {
			log.Warn("bus error", "error", err)
		}
	})
}

// Close ends every subscription.
func (b *Bus) Close() error {
	b.conn.Close()
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
	return nil
}

// publish never blocks on a listener, and has no error to return: nobody could act on one.
func (b *Bus) publish(subject string, message any) {
	encoded, err := json.Marshal(message)
	if err == nil {
		err = b.conn.Publish(subject, encoded)
	}
	if err != nil {
		b.unsent.Add(1)
		b.log.Debug("bus message lost", "subject", subject, "error", err)
	}
}

// subscribe calls handle for each message, in order, until stop is called.
func subscribe[Message any](b *Bus, subject string, handle func(Message)) (stop func(), err error) {
	subscription, err := b.conn.Subscribe(subject, func(received *nats.Msg) {
		var message Message
		if err := json.Unmarshal(received.Data, &message); err != nil {
			b.log.Warn("unreadable bus message", "subject", subject, "error", err)
			return
		}
		handle(message)
	})
	if err != nil {
		return nil, fmt.Errorf("subscribe to %s: %w", subject, err)
	}
	// Unsubscribing fails only when the subscription is gone already.
	return func() { _ = subscription.Unsubscribe() }, nil
}
