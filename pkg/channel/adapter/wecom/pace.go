package wecom

import (
	"maps"
	"sync"
	"time"

	"warren/pkg/channel/adapter"
)

// WeCom accepts what goes past these, for one member, and then drops it. Its clock may count a message later than Warren's does.
const (
	perMinute, perHour = 30, 1000
	minute, hour       = time.Minute + slack, time.Hour + slack
	slack              = 5 * time.Second
)

// pace remembers when this connector last posted to each chat.
type pace struct {
	mu   sync.Mutex
	sent map[adapter.Chat][]time.Time
}

// take counts a post, or else returns how long it has to wait.
func (p *pace) take(to adapter.Chat) (wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sent == nil {
		p.sent = map[adapter.Chat][]time.Time{}
	}
	maps.DeleteFunc(p.sent, func(_ adapter.Chat, times []time.Time) bool { return time.Since(times[len(times)-1]) > hour })
	times := p.sent[to]
	if len(times) >= perMinute {
		wait = minute - time.Since(times[len(times)-perMinute])
	}
	if len(times) == perHour {
		wait, times = max(wait, hour-time.Since(times[0])), times[1:]
	}
	if wait > 0 {
		return wait
	}
	p.sent[to] = append(times, time.Now())
	return 0
}
