package channels

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"warren/test/warrentest"
)

// mishap is what a vendor does with a post instead of taking it.
type mishap int

const (
	taken mishap = iota
	// throttled asks for a wait of retryAfter.
	throttled
	// broken is a 5xx.
	broken
	// declined is an error inside a 200 that may pass, and rejected is any error that is for good.
	declined
	rejected
	// dropped hangs up, and unanswered waits until Warren does. A fake never sees these two.
	dropped
	unanswered
)

const (
	retryAfter = 2 * time.Second
	repeatMark = "(This may be a repeat.)"
)

// wall is what all fakes have: a server, every attempt at a post in order, and what is to become of the next ones.
type wall struct {
	t        *testing.T
	server   *httptest.Server
	attempts chan post
	mishaps  chan mishap
	// signs has "+" or "-" and a message's id, for each sign of progress that is shown or hidden.
	signs chan string
	// fetches counts the downloads, and issued the tokens.
	fetches, issued atomic.Int32
	switchboard

	mu    sync.Mutex
	names []string
	token string
}

func newWall(t *testing.T, api http.Handler) *wall {
	w := &wall{t: t, attempts: make(chan post, 1000), mishaps: make(chan mishap, 100), signs: make(chan string, 1000), token: rand.Text()}
	w.server = httptest.NewServer(api)
	t.Cleanup(func() {
		w.hangUp()
		w.server.CloseClientConnections()
		w.server.Close()
	})
	return w
}

func (w *wall) posts() *wall            { return w }
func (w *wall) origin() string          { return w.server.URL }
func (w *wall) trust(map[string]string) {}

// number gives a name an id, for a vendor whose ids are numbers. named is its inverse.
func (w *wall) number(name string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.names, name) {
		w.names = append(w.names, name)
	}
	return slices.Index(w.names, name) + 1
}

func (w *wall) named(number int) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if number < 1 || number > len(w.names) {
		return ""
	}
	return w.names[number-1]
}

// goodToken is the only one that a fake accepts. It hands that out with issue, or else has it in its settings.
func (w *wall) goodToken() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.token
}

func (w *wall) issue() string {
	w.issued.Add(1)
	return w.goodToken()
}

func (w *wall) expire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.token = rand.Text()
}

func (w *wall) showed(messageID string) { w.signs <- "+" + messageID }
func (w *wall) hid(messageID string)    { w.signs <- "-" + messageID }

func (w *wall) expect(mishaps ...mishap) {
	for _, next := range mishaps {
		w.mishaps <- next
	}
}

// record returns the post's fate. It is called once the request's body has been read, and its token accepted.
func (w *wall) record(r *http.Request, p post) (fate mishap) {
	select {
	case fate = <-w.mishaps:
	default:
	}
	if text, marked := strings.CutPrefix(p.text, repeatMark); marked {
		p.text, p.mayRepeat = strings.TrimLeft(text, "\n"), true
	}
	p.at = time.Now()
	w.attempts <- p
	if fate == unanswered {
		<-r.Context().Done()
	}
	if fate == unanswered || fate == dropped {
		panic(http.ErrAbortHandler)
	}
	return fate
}

func (w *wall) next() post {
	w.t.Helper()
	return warrentest.Await(w.t, "a post", w.attempts)
}
