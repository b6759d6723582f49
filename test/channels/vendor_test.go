package channels

import (
	"net/http"
	"testing"
	"time"

	"warren/test/warrentest"
)

// vendors has a fake for each kind of channel.
var vendors = map[string]func(*testing.T) vendor{
	"webhook": newWebhook,
}

// vendor is the far side of one channel. It fails the test if Warren breaks one of its rules.
type vendor interface {
	// origin is where it listens, and settings make a channel that talks to it.
	origin() string
	settings() map[string]string
	// trust gives it the secrets that Warren made.
	trust(secrets map[string]string)
	// request delivers a message, signed at a time. echo does the same for one of Warren's own posts.
	request(url string, m message, at time.Time) *http.Request
	echo(url string, p post) *http.Request
	// forge spoils a request's signature.
	forge(*http.Request)
	// limit is the most characters that one post can have.
	limit() int
	posts() *wall
}

// message is what someone writes. Without a room it is a direct one.
type message struct {
	id, sender, room, text string
	bot                    bool
	files                  map[string]string
}

// post is an attempt of Warren's to post something.
type post struct {
	id, recipient, room, replyTo, text string
	file, content                      string
	mayRepeat                          bool
	at                                 time.Time
	// raw is the fake's own.
	raw []byte
}

// mishap is what a vendor does with a post instead of taking it.
type mishap int

const (
	taken mishap = iota
	// throttled asks for a wait of retryAfter.
	throttled
	broken
	rejected
	// unanswered holds the post until Warren hangs up.
	unanswered
)

const retryAfter = 2 * time.Second

// wall has every attempt, in order, and what is to become of the next ones.
type wall struct {
	t        *testing.T
	attempts chan post
	mishaps  chan mishap
}

func newWall(t *testing.T) *wall {
	return &wall{t: t, attempts: make(chan post, 1000), mishaps: make(chan mishap, 100)}
}

func (w *wall) posts() *wall { return w }

func (w *wall) expect(mishaps ...mishap) {
	for _, next := range mishaps {
		w.mishaps <- next
	}
}

// record returns the post's fate.
func (w *wall) record(p post) (fate mishap) {
	select {
	case fate = <-w.mishaps:
	default:
	}
	p.at = time.Now()
	w.attempts <- p
	return fate
}

func (w *wall) next() post {
	w.t.Helper()
	return warrentest.Await(w.t, "a post", w.attempts)
}
