//go:build deploy

package deploy

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/test/warrentest"
)

// load is conversations that go on while the installation changes. The first runs commands.
type load struct {
	chats    []*chat
	group    *errgroup.Group
	failed   <-chan struct{}
	stopping atomic.Bool
}

// chat is a client that resends and resumes, as a good one does.
type chat struct {
	client.Client
	conversationID, text string
	lastEvent            int32
	completed, retries   atomic.Int64
}

// startLoad returns once every conversation is under way.
func startLoad(t *testing.T, user *warrentest.User) *load {
	t.Helper()
	group, ctx := errgroup.WithContext(t.Context())
	l := &load{group: group, failed: ctx.Done()}
	for _, text := range []string{"run: date > now.txt", "Hello", "Hello", "Hello"} {
		c := &chat{Client: user.Client, conversationID: user.NewAgentIn("bypass").NewConversation().ID, text: text}
		l.chats = append(l.chats, c)
		group.Go(func() error {
			for pace := time.Tick(500 * time.Millisecond); !l.stopping.Load(); <-pace {
				if err := c.turn(ctx); err != nil {
					return err
				}
			}
			return nil
		})
	}
	l.goesOn(t)
	return l
}

// goesOn waits for each conversation to complete a turn that starts from now on.
func (l *load) goesOn(t *testing.T) {
	t.Helper()
	for _, c := range l.chats {
		for want, pace := c.completed.Load()+2, time.Tick(50*time.Millisecond); c.completed.Load() < want; {
			select {
			case <-pace:
			case <-l.failed:
				require.FailNow(t, "the load has failed", "%v", l.group.Wait())
			}
		}
	}
}

// finish fails the test unless every message had exactly one run, which completed.
func (l *load) finish(t *testing.T) {
	t.Helper()
	l.goesOn(t)
	l.stopping.Store(true)
	require.NoError(t, l.group.Wait())
	var completed, retries int64
	for _, c := range l.chats {
		completed, retries = completed+c.completed.Load(), retries+c.retries.Load()
	}
	t.Logf("%d runs completed, and %d requests were made again", completed, retries)
}

func (c *chat) turn(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, warrentest.Patience)
	defer cancel()
	var sent warrenv1.SendMessageResponse
	key := rand.Text()
	if err := c.persist(ctx, func() error {
		return c.Call(ctx, http.MethodPost, "/conversations/"+c.conversationID+"/messages", &warrenv1.SendMessageRequest{Text: c.text}, &sent, "Idempotency-Key", key)
	}); err != nil {
		return fmt.Errorf("send %q: %w", c.text, err)
	}
	if err := c.persist(ctx, func() error { return c.watch(ctx, sent.GetRunId()) }); err != nil {
		return fmt.Errorf("watch the answer to %q: %w", c.text, err)
	}
	c.completed.Add(1)
	return nil
}

// watch would meet another run's end first if a message that was resent had started two.
func (c *chat) watch(ctx context.Context, runID string) error {
	stream, err := c.Watch(ctx, c.conversationID, c.lastEvent)
	if err != nil {
		return err
	}
	defer stream.Close()
	for {
		item, err := stream.Next()
		if err != nil {
			return err
		}
		c.lastEvent = stream.Last
		switch event := item.GetEvent(); {
		case event.GetApprovalRequested() != nil:
			return fmt.Errorf("run %s waits for approval: %v", runID, event)
		case event.GetRunEnded() == nil:
		case event.GetRunId() != runID || event.GetRunEnded().GetStatus() != "completed":
			return fmt.Errorf("run %s should have completed, but there came %v", runID, event)
		default:
			return nil
		}
	}
}

// persist tries again for as long as the failure is one that a gateway's absence explains.
func (c *chat) persist(ctx context.Context, try func() error) error {
	for pace := time.Tick(250 * time.Millisecond); ; <-pace {
		err := try()
		refusal, refused := errors.AsType[*client.Error](err)
		_, broken := errors.AsType[net.Error](err)
		passing := refused && refusal.Reason == "unavailable" || broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if !passing || ctx.Err() != nil {
			return err
		}
		c.retries.Add(1)
	}
}
