// Package chats shares chats out among connectors. A chat is worked on by one
// at a time, under a lease, which is what keeps its messages and its replies in order.
package chats

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"warren/pkg/bus"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// maxChats is how many one connector works on at once. A channel whose replies hang takes only a share.
	maxChats, maxPerChannel = 128, 8

	// Connectors are woken when there is work. These are for when the bus is down: while there are channels, and while there are none.
	pollInterval, idleInterval = 2 * time.Second, 30 * time.Second

	// grace is how long steps in flight may take to finish when stopping.
	grace = 8 * time.Second
)

// Inbox acts on what has come in.
type Inbox interface {
	// HandleNext handles one event. If it can't yet, wait is until it can, or zero if none is waiting.
	HandleNext(context.Context, *Chat) (handled bool, wait time.Duration, err error)
	// ClearProgress takes the signs of progress off messages that are no longer being worked on. wait is as above.
	ClearProgress(context.Context, *Chat) (wait time.Duration, err error)
}

// Outbox sends what is to go out.
type Outbox interface {
	// DeliverNext makes one step. If none can be made, wait is until one can, or zero if the outbox is empty.
	DeliverNext(context.Context, *Chat) (advanced bool, wait time.Duration, err error)
}

// Config is what a pool is made from.
type Config struct {
	Store  *store.Store
	Bus    *bus.Bus
	Inbox  Inbox
	Outbox Outbox
	Log    *slog.Logger
}

// Pool is the chats that one connector is working on.
type Pool struct {
	Config
	woken   chan struct{}
	workers sync.WaitGroup

	mu sync.Mutex
	// serving has their channels, by their ids.
	serving map[string]string
}

// NewPool returns a pool. Run must follow.
func NewPool(config Config) *Pool {
	return &Pool{Config: config, woken: make(chan struct{}, 1), serving: map[string]string{}}
}

// Wake has the pool look for work now.
func (p *Pool) Wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// Run serves chats until ctx ends.
func (p *Pool) Run(ctx context.Context) error {
	stop, err := p.Bus.OnWakeConnectors(p.Wake)
	if err != nil {
		return err
	}
	defer stop()
	working, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()

	// Runs are checked once more after the last channel has gone.
	var hadChannels bool
	var checked time.Time
	for {
		wait := idleInterval
		outlook, err := p.Store.Read().ChatOutlook(ctx)
		if err == nil && (hadChannels && !outlook.HasChannels || outlook.HasChannels && time.Since(checked) > pollInterval/2) {
			checked, err = time.Now(), p.cancelUnadmitted(ctx)
		}
		if err == nil && outlook.HasChannels {
			err = p.startDue(working, ctx)
		}
		if err == nil {
			hadChannels = outlook.HasChannels
		} else if ctx.Err() == nil {
			p.Log.WarnContext(ctx, "chats could not be looked for", "error", err)
		}
		if hadChannels {
			wait = pollInterval
		}
		if outlook.WaitUs > 0 {
			wait = min(wait, time.Duration(outlook.WaitUs)*time.Microsecond)
		}
		select {
		case <-p.woken:
		case <-time.After(wait):
		case <-ctx.Done():
			defer time.AfterFunc(grace, abort).Stop()
			p.workers.Wait()
			return nil
		}
	}
}

func (p *Pool) startDue(ctx, stopping context.Context) error {
	due, err := p.Store.Read().DueChats(stopping, db.DueChatsParams{PerChannel: maxPerChannel, Most: maxChats})
	for _, chat := range due {
		if !p.enter(chat) {
			continue
		}
		p.workers.Go(func() {
			err := p.serve(ctx, stopping, chat.ID)
			p.leave(chat)
			if err == nil {
				p.Wake() // A chat may have been waiting for this place.
			} else if ctx.Err() == nil {
				p.Log.ErrorContext(ctx, "a chat's work failed, and will be tried again", "channel", chat.ChannelID, "chat", chat.ID, "error", err)
			}
		})
	}
	return err
}

func (p *Pool) enter(chat db.DueChatsRow) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	siblings := 0
	for _, channelID := range p.serving {
		if channelID == chat.ChannelID {
			siblings++
		}
	}
	if p.serving[chat.ID] != "" || len(p.serving) >= maxChats || siblings >= maxPerChannel {
		return false
	}
	p.serving[chat.ID] = chat.ChannelID
	return true
}

func (p *Pool) leave(chat db.DueChatsRow) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.serving, chat.ID)
}

// cancelUnadmitted ends the runs of senders who have lost their link, their grant or their welcome as guests.
// Runners notice lost grants by themselves, but these runs act as a principal and not as the sender.
func (p *Pool) cancelUnadmitted(ctx context.Context) error {
	runs, err := p.Store.Read().UnadmittedRuns(ctx)
	for _, run := range runs {
		if _, err := p.Store.Write().RequestCancel(ctx, run.ID); err != nil && !store.NoRows(err) {
			return err
		}
		p.Bus.Command(run.ConversationID, bus.Command{Cancel: run.ID})
	}
	return err
}
