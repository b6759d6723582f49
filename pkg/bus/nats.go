package bus

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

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
	return &Bus{carrier: newNATSCarrier(conn), log: log}, nil
}

func logErrors(log *slog.Logger) nats.Option {
	return nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		// A slow listener loses messages by design, and catches up by itself.
		if !errors.Is(err, nats.ErrSlowConsumer) {
			log.Warn("bus error", "error", err)
		}
	})
}

// inboxSize is how many messages may wait for their listeners. Any more are lost.
const inboxSize = 16 << 10

// natsCarrier calls all listeners from one goroutine, where the client would give each subscription its own.
type natsCarrier struct {
	conn   *nats.Conn
	inbox  chan *nats.Msg
	closed chan struct{}
	once   sync.Once

	mu        sync.Mutex
	listeners map[*nats.Subscription]func([]byte)
}

func newNATSCarrier(conn *nats.Conn) *natsCarrier {
	n := &natsCarrier{conn: conn, inbox: make(chan *nats.Msg, inboxSize), closed: make(chan struct{}), listeners: map[*nats.Subscription]func([]byte){}}
	go n.deliver()
	return n
}

func (n *natsCarrier) deliver() {
	for {
		select {
		case <-n.closed:
			return
		case received := <-n.inbox:
			n.mu.Lock()
			handle := n.listeners[received.Sub]
			n.mu.Unlock()
			if handle != nil {
				handle(received.Data)
			}
		}
	}
}

func (n *natsCarrier) publish(subject string, message []byte) error {
	return n.conn.Publish(subject, message)
}

// subscribe has the lock from the start, so that the first message waits until its listener is known.
func (n *natsCarrier) subscribe(subject string, handle func([]byte)) (stop func(), err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	subscription, err := n.conn.ChanSubscribe(subject, n.inbox)
	if err != nil {
		return nil, err
	}
	n.listeners[subscription] = handle
	return func() {
		_ = subscription.Unsubscribe() // It fails only when the subscription is gone already.
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.listeners, subscription)
	}, nil
}

// settle gives up on a server that does not answer, since listeners also poll.
func (n *natsCarrier) settle() {
	if n.conn.IsConnected() {
		_ = n.conn.FlushTimeout(time.Second)
	}
}

func (n *natsCarrier) connected() bool { return n.conn.IsConnected() }

func (n *natsCarrier) close() {
	n.conn.Close()
	n.once.Do(func() { close(n.closed) })
}
