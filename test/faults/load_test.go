//go:build faults

package faults

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/test/warrentest"
)

// ledger is what clients were told, for the checker to hold Warren to.
type ledger struct {
	mu sync.Mutex
	// runs is every acknowledged message, and seen is the last event that each conversation's watcher got.
	runs map[string]job
	seen map[string]int32
	// problems are answers that no fault excuses.
	problems []string
}

func (l *ledger) record(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// load is users who chat through both gateways, and try again as a good client would.
type load struct {
	finished atomic.Int64
	stopping atomic.Bool
	users    sync.WaitGroup
}

func (c *cluster) startLoad(users int) *load {
	l := &load{}
	for i := range users {
		name := fmt.Sprint("user", i)
		c.admin.Must(http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: name, Password: warrentest.Password}, nil)
		agent := c.admin.As(name).NewAgentIn("dont_ask", allowed...)
		u := &chatter{c: c, name: name, agentID: agent.ID, client: agent.Client, signedIn: time.Now(), random: rand.New(rand.NewPCG(*seed, uint64(i)))}
		l.users.Go(func() {
			for !l.stopping.Load() {
				if err := u.converse(c.t.Context(), l); err != nil {
					c.ledger.record(func() { c.ledger.problems = append(c.ledger.problems, fmt.Sprintf("%s: %v", name, err)) })
					return
				}
			}
		})
	}
	c.t.Cleanup(l.stop)
	return l
}

// stop waits until every message that was sent has been answered.
func (l *load) stop() {
	l.stopping.Store(true)
	l.users.Wait()
}

// goesOn waits for more runs to finish.
func (l *load) goesOn(t *testing.T, more int64) {
	t.Helper()
	want := l.finished.Load() + more
	require.Eventually(t, func() bool { return l.finished.Load() >= want }, warrentest.Patience, 10*time.Millisecond, "the load has stalled")
}

type chatter struct {
	c             *cluster
	name, agentID string
	client        client.Client
	signedIn      time.Time
	random        *rand.Rand
	tries         int
}

func (u *chatter) converse(ctx context.Context, l *load) error {
	var conversation warrenv1.Conversation
	if err := u.persist(ctx, func(ctx context.Context, c client.Client) error {
		if err := c.Call(ctx, http.MethodPost, "/agents/"+u.agentID+"/conversations", nil, &conversation); err != nil {
			return err
		}
		_, _, err := c.Raw(ctx, http.MethodPut, client.FilePath(u.agentID, logFile(conversation.GetId())), []byte("END."))
		return err
	}); err != nil {
		return err
	}

	var last int32
	for i := 0; i < 5 && !l.stopping.Load(); i++ {
		// A job has each step at most once, so that its token names one effect of each kind.
		steps := []string{"append", "read", []string{"post", "post_once"}[u.random.IntN(2)]}
		u.random.Shuffle(len(steps), func(a, b int) { steps[a], steps[b] = steps[b], steps[a] })
		j := newJob(steps[:u.random.IntN(len(steps)+1)]...)
		var sent warrenv1.SendMessageResponse
		if err := u.persist(ctx, func(ctx context.Context, c client.Client) error {
			request := &warrenv1.SendMessageRequest{Text: j.message(conversation.GetId())}
			return c.Call(ctx, http.MethodPost, "/conversations/"+conversation.GetId()+"/messages", request, &sent, "Idempotency-Key", j.token)
		}); err != nil {
			return err
		}
		u.c.ledger.record(func() { u.c.ledger.runs[sent.GetRunId()] = j })
		if err := u.persist(ctx, func(ctx context.Context, c client.Client) error {
			return watchToEnd(ctx, c, conversation.GetId(), &last)
		}); err != nil {
			return err
		}
		u.c.ledger.record(func() { u.c.ledger.seen[conversation.GetId()] = last })
		l.finished.Add(1)
	}
	return nil
}

// watchToEnd relies on the stream failing for an event that is lost or doubled.
func watchToEnd(ctx context.Context, c client.Client, conversationID string, last *int32) error {
	stream, err := c.Watch(ctx, conversationID, *last)
	if err != nil {
		return err
	}
	defer stream.Close()
	for {
		item, err := stream.Next()
		if *last = stream.Last; err != nil || item.GetEvent().GetRunEnded() != nil {
			return err
		}
	}
}

// persist tries at one gateway after the other, for as long as the failures are ones that a fault explains.
func (u *chatter) persist(ctx context.Context, try func(context.Context, client.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, warrentest.Patience)
	defer cancel()
	pace := time.NewTicker(100 * time.Millisecond)
	defer pace.Stop()
	for {
		u.tries++
		u.client.URL = u.c.gateways[u.tries%len(u.c.gateways)].url()
		err := u.renewLogin(ctx)
		if err == nil {
			err = try(ctx, u.client)
		}
		refusal, refused := errors.AsType[*client.Error](err)
		_, broken := errors.AsType[net.Error](err)
		passing := refused && refusal.Reason == "unavailable" || broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if !passing || ctx.Err() != nil {
			return err
		}
		<-pace.C
	}
}

func (u *chatter) renewLogin(ctx context.Context) error {
	if time.Since(u.signedIn) < 5*time.Minute {
		return nil
	}
	renewed, err := u.client.Login(ctx, u.name, warrentest.Password)
	if err == nil {
		u.client, u.signedIn = renewed, time.Now()
	}
	return err
}
