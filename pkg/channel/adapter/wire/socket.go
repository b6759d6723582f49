package wire

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	"github.com/coder/websocket"

	"warren/pkg/fault"
)

const (
	maxFrame = 4 << 20
	// socketTimeout is for opening a socket, for a write, and for the answer to a ping.
	socketTimeout = 20 * time.Second
	pingInterval  = 30 * time.Second
)

// Socket is a WebSocket that notices when its far side has gone without a word. One goroutine reads it, and any may write.
type Socket struct {
	conn *websocket.Conn
	name string
	stop context.CancelFunc
}

// Dial opens a socket at a URL that the vendor has named. That is sent no token.
func (a API) Dial(ctx context.Context, address string) (*Socket, error) {
	if _, err := url.Parse(address); err != nil {
		return nil, fault.New(fault.Unavailable, "bad_answer", "%s named a socket that is no URL", a.Name)
	}
	opening, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	conn, response, err := websocket.Dial(opening, address, &websocket.DialOptions{HTTPClient: a.Client}) //nolint:bodyclose // Dial closes it.
	switch {
	case err != nil && response != nil:
		return nil, fault.New(fault.Busy, "not_taken", "%s refused the socket with HTTP %d", a.Name, response.StatusCode)
	case err != nil:
		return nil, unreachable(a.Name, err)
	}
	conn.SetReadLimit(maxFrame)
	ctx, stop := context.WithCancel(ctx)
	socket := &Socket{conn: conn, name: a.Name, stop: stop}
	go socket.watch(ctx)
	return socket, nil
}

func (s *Socket) watch(ctx context.Context) {
	defer s.Close()
	for ticks := time.Tick(pingInterval); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		answered, cancel := context.WithTimeout(ctx, socketTimeout)
		err := s.conn.Ping(answered)
		if cancel(); err != nil {
			return
		}
	}
}

// Read returns the next frame, of text or not.
func (s *Socket) Read(ctx context.Context) ([]byte, error) {
	_, frame, err := s.conn.Read(ctx)
	return frame, s.broken(err)
}

// WriteJSON sends a frame of text.
func (s *Socket) WriteJSON(ctx context.Context, value any) error {
	frame, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.write(ctx, websocket.MessageText, frame)
}

// WriteBinary sends a frame of bytes.
func (s *Socket) WriteBinary(ctx context.Context, frame []byte) error {
	return s.write(ctx, websocket.MessageBinary, frame)
}

func (s *Socket) write(ctx context.Context, kind websocket.MessageType, frame []byte) error {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	return s.broken(s.conn.Write(ctx, kind, frame))
}

func (s *Socket) broken(err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Unavailable, "disconnected", "the connection to %s broke", s.name)
}

// Close hangs up at once, so that the vendor sends nothing more to where it would not be acknowledged.
func (s *Socket) Close() {
	s.stop()
	_ = s.conn.CloseNow() // It fails only if it is closed already.
}
