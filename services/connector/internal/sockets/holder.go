// Package sockets keeps channels' long connections. Each is held by one connector, under a lease.
//
// Nothing is lost or doubled if two hold one for a moment: a vendor sends
// each event to one of them, and what has been stored is not stored again.
package sockets

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// lease is how long a socket waits for a connector that has died.
	lease = 15 * time.Second
	// interval is between renewals, and idleInterval for when there are no sockets and the bus is down.
	interval, idleInterval = lease / 5, 30 * time.Second
)

// Config is what a holder is made from.
type Config struct {
	Store    *store.Store
	Bus      *bus.Bus
	Speakers *channel.Speakers
	// Keep stores events.
	Keep func(context.Context, db.Channel, adapter.Kind, []adapter.Event) error
	Log  *slog.Logger
}

// Holder is the sockets of one connector.
type Holder struct {
	Config
	id string
	// held has the way to hang up each. A channel that is saved has a new key.
	held  map[db.HoldSocketsRow]func()
	lines sync.WaitGroup
}

// NewHolder returns a holder. Run must follow.
func NewHolder(config Config) *Holder {
	return &Holder{Config: config, id: id.New(), held: map[db.HoldSocketsRow]func(){}}
}

// Run holds the sockets that no other connector does. When ctx ends, it hands them over.
func (h *Holder) Run(ctx context.Context) error {
	woken := make(chan struct{}, 1)
	stop, err := h.Bus.OnWakeSockets(func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return err
	}
	defer stop()

	var renewed time.Time
	for {
		wait, began := interval, time.Now()
		switch leased, some, err := h.renew(ctx); {
		case ctx.Err() != nil:
		case err == nil:
			// Another connector may have held them meanwhile, and their status has been reset.
			if time.Since(renewed) > lease {
				h.keepOnly(ctx, nil)
			}
			if renewed = began; !some {
				wait = idleInterval
			}
			h.keepOnly(ctx, leased)
		default:
			h.Log.WarnContext(ctx, "the leases on channels' sockets could not be renewed", "error", err)
			// The next try may end after they have.
			if time.Since(renewed) > lease-2*interval {
				h.keepOnly(ctx, nil)
			}
		}
		select {
		case <-woken:
		case <-time.After(wait):
		case <-ctx.Done():
			h.release(context.WithoutCancel(ctx))
			return nil
		}
	}
}

// renew returns the sockets that are this connector's, and whether any channel has one.
func (h *Holder) renew(ctx context.Context) (leased []db.HoldSocketsRow, some bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, interval)
	defer cancel()
	if some, err = h.Store.Read().HasSockets(ctx); some {
		leased, err = h.Store.Reserved().HoldSockets(ctx, db.HoldSocketsParams{Holder: h.id, LeaseUs: lease.Microseconds()})
	}
	return leased, some, err
}

func (h *Holder) keepOnly(ctx context.Context, leased []db.HoldSocketsRow) {
	before := h.held
	h.held = make(map[db.HoldSocketsRow]func(), len(leased))
	for _, socket := range leased {
		h.held[socket] = before[socket]
		delete(before, socket)
	}
	for _, hangUp := range before {
		hangUp()
	}
	for socket, hangUp := range h.held {
		if hangUp == nil {
			open, cancel := context.WithCancel(ctx)
			h.held[socket] = cancel
			h.lines.Go(func() { (&line{Holder: h, HoldSocketsRow: socket}).run(open) })
		}
	}
}

// release spares the others the wait for leases to run out.
func (h *Holder) release(ctx context.Context) {
	h.lines.Wait()
	if len(h.held) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, interval)
	defer cancel()
	if err := h.Store.Reserved().ReleaseSockets(ctx, h.id); err != nil {
		h.Log.WarnContext(ctx, "channels' sockets could not be handed over", "error", err)
	}
	h.Bus.WakeSockets()
}
