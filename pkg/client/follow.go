package client

import (
	"bufio"
	"context"
	"errors"
	"io"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
)

// silenceLimit is three of the server's signs of life. Nothing else tells of a connection that died while a laptop slept.
const silenceLimit = 45 * time.Second

// Follower is told what happens in a conversation.
type Follower interface {
	// Item takes an event or a preview, and reports whether more are wanted.
	Item(*warrenv1.WatchEventsResponse) bool
	// Reachable says whether the latest attempt to connect succeeded.
	Reachable(bool)
}

// Follow is [Client.Watch] across broken connections and restarts, so each event still comes once and in order.
// It returns nil once the follower has had enough, and otherwise what no further attempt would mend.
func (c Client) Follow(ctx context.Context, conversationID string, after int32, follower Follower) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		began := time.Now()
		last, connected, err := c.followOnce(ctx, conversationID, after, follower)
		wait, passes := passing(err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err == nil, errors.Is(err, ErrOutOfOrder), !connected && !passes:
			return err
		case !connected:
			follower.Reachable(false)
		case last > after || time.Since(began) > longestPause:
			pause = firstPause
		}
		after = last
		if !pauseFor(ctx, max(wait, pause)) {
			return context.Cause(ctx)
		}
	}
}

func (c Client) followOnce(ctx context.Context, conversationID string, after int32, follower Follower) (last int32, connected bool, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(silenceLimit, cancel)
	defer silence.Stop()
	stream, err := c.Watch(ctx, conversationID, after)
	if err != nil {
		return after, false, err
	}
	defer stream.Close()
	stream.lines = bufio.NewReader(watched{stream.lines, silence})
	follower.Reachable(true)
	for {
		item, err := stream.Next()
		if err != nil || !follower.Item(item) {
			return stream.Last, true, err
		}
	}
}

// watched has a timer run only while it waits for bytes.
type watched struct {
	r       io.Reader
	silence *time.Timer
}

func (w watched) Read(p []byte) (int, error) {
	w.silence.Reset(silenceLimit)
	defer w.silence.Stop()
	return w.r.Read(p)
}
