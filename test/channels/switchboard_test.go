package channels

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

// switchboard has a fake's sockets.
type switchboard struct {
	lock sync.Mutex
	open []socket
	// dialled counts all that there have been.
	dialled int
	// acks has a channel for each, which is closed when it comes.
	acks sync.Map
}

type socket struct {
	*websocket.Conn
	frames websocket.MessageType
}

func (w *wall) socketOrigin() string { return "ws" + strings.TrimPrefix(w.origin(), "http") }

// serveSocket holds a socket until it is closed. It sends hello, unless that is nil.
// heard gets each frame of Warren's, and returns the ack that it is, if it is one, and any frame to answer with.
func (w *wall) serveSocket(
	answer http.ResponseWriter, r *http.Request, frames websocket.MessageType, hello []byte, heard func(frame []byte) (ack string, reply []byte),
) {
	conn, err := websocket.Accept(answer, r, nil)
	if err != nil {
		return // Warren has hung up.
	}
	conn.SetReadLimit(-1)
	defer w.plugIn(socket{conn, frames})()
	for reply := hello; ; {
		if reply != nil && conn.Write(r.Context(), frames, reply) != nil {
			return
		}
		kind, frame, err := conn.Read(r.Context())
		if err != nil {
			return
		}
		assert.Equal(w.t, frames, kind)
		var ack string
		ack, reply = heard(frame)
		if waiting, ok := w.acks.LoadAndDelete(ack); ok {
			close(waiting.(chan struct{}))
		}
	}
}

func (s *switchboard) plugIn(one socket) (unplug func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.open, s.dialled = append(s.open, one), s.dialled+1
	return func() {
		_ = one.CloseNow()
		s.lock.Lock()
		defer s.lock.Unlock()
		s.open = slices.DeleteFunc(s.open, func(other socket) bool { return other == one })
	}
}

func (s *switchboard) sockets() (open []socket, dialled int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.open), s.dialled
}

func (s *switchboard) hangUp() {
	open, _ := s.sockets()
	for _, one := range open {
		_ = one.CloseNow()
	}
}

// awaitSockets waits until so many are open, and at least so many have been.
func (w *wall) awaitSockets(count, least int) (open []socket) {
	w.t.Helper()
	require.EventuallyWithT(w.t, func(collect *assert.CollectT) {
		var dialled int
		open, dialled = w.sockets()
		assert.Len(collect, open, count)
		assert.GreaterOrEqual(collect, dialled, least)
	}, warrentest.Patience, 10*time.Millisecond)
	return open
}

// push sends frames down the one socket, and returns a channel that is closed by their acknowledgement.
func (w *wall) push(ack string, frames ...[]byte) <-chan struct{} {
	w.t.Helper()
	acked, only := make(chan struct{}), w.awaitSockets(1, 1)[0]
	w.acks.Store(ack, acked)
	for _, frame := range frames {
		require.NoError(w.t, only.Write(context.WithoutCancel(w.t.Context()), only.frames, frame))
	}
	return acked
}
