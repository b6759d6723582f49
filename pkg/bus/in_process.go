package bus

import (
	"log/slog"
	"slices"
	"sync"
)

// InProcess returns a bus that reaches only this process.
func InProcess(log *slog.Logger) *Bus {
	return &Bus{carrier: &switchboard{listeners: map[string][]*listener{}}, log: log}
}

// switchboard calls listeners on the sender's goroutine, which is why none may block.
type switchboard struct {
	mu sync.Mutex
	// A list is replaced and never changed, so it can be read without the lock.
	listeners map[string][]*listener
}

type listener struct{ handle func([]byte) }

func (s *switchboard) publish(subject string, message []byte) error {
	s.mu.Lock()
	listeners := s.listeners[subject]
	s.mu.Unlock()
	for _, l := range listeners {
		l.handle(message)
	}
	return nil
}

func (s *switchboard) subscribe(subject string, handle func([]byte)) (stop func(), _ error) {
	added := &listener{handle}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listeners[subject] = append(slices.Clip(s.listeners[subject]), added)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		rest := slices.DeleteFunc(slices.Clone(s.listeners[subject]), func(l *listener) bool { return l == added })
		if s.listeners[subject] = rest; len(rest) == 0 {
			delete(s.listeners, subject)
		}
	}, nil
}

func (*switchboard) settle()         {}
func (*switchboard) connected() bool { return true }

func (s *switchboard) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.listeners)
}
