// Package channel stores the ways to reach an agent from a chat: their configs,
// who has linked an identity, and the outbox. The gateway changes them, runners
// post to them, and the connector does the talking.
//
// A channel's keeper is the owner who set it up. They know its secrets, so they
// can pose as any sender and read any reply. Therefore a sender acts as an
// account only if its user has chosen that, and the keeper pays for all others.
package channel

import (
	"context"
	"fmt"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/bus"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vault"
)

// Store is every channel.
type Store struct {
	Store *store.Store
	Vault *vault.Vault
	Bus   *bus.Bus
}

// Channel is a channel as its agent's owner sees it.
type Channel struct {
	ID, Kind string
	Config
	Status Status
}

// List returns an agent's channels, oldest first.
func (s Store) List(ctx context.Context, agent access.Agent) ([]Channel, error) {
	if err := agent.Need(access.Own); err != nil {
		return nil, err
	}
	rows, err := s.Store.Read().Channels(ctx, agent.ID())
	if err != nil {
		return nil, fmt.Errorf("list the channels of agent %s: %w", agent.ID(), err)
	}
	channels := make([]Channel, len(rows))
	for i, row := range rows {
		if channels[i], err = s.describe(ctx, row.Channel, row.Live); err != nil {
			return nil, err
		}
	}
	return channels, nil
}

func (s Store) describe(ctx context.Context, row db.Channel, live bool) (Channel, error) {
	status, err := s.status(ctx, row, live)
	if err != nil {
		return Channel{}, err
	}
	settings, err := settingsOf(row)
	config := Config{Name: row.Name, Settings: settings, Guests: row.Guests, Bots: row.Bots, Addresses: addressesOf(row)}
	return Channel{ID: row.ID, Kind: row.Kind, Config: config, Status: status}, err
}

func addressesOf(row db.Channel) []string {
	return strings.FieldsFunc(row.Addresses, func(r rune) bool { return r == '\n' })
}

// Test has a connector test a channel. It goes through the outbox, so it takes the way that replies do.
func (s Store) Test(ctx context.Context, agent access.Agent, channelID string) error {
	defer s.Bus.WakeConnectors()
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		found, err := owned(ctx, tx, agent, channelID)
		switch {
		case err != nil || found.Channel.Test == TestPending:
			return err
		case !found.Live:
			return fault.New(fault.Conflict, "channel_stopped", "a former owner set this channel up; save it to take it over")
		}
		if err := tx.SetChannelTest(ctx, db.SetChannelTestParams{ID: channelID, Test: TestPending}); err != nil {
			return err
		}
		return postTest(ctx, tx, channelID)
	})
}

// Delete removes a channel. Its principals are left for [warren/pkg/erasure.Eraser.Finish].
func (s Store) Delete(ctx context.Context, agent access.Agent, channelID string) error {
	defer s.Bus.WakeSockets()
	return s.Store.Administer(ctx, func(tx *db.Queries) error {
		found, err := owned(ctx, tx, agent, channelID)
		if err != nil {
			return err
		}
		if err := erase(ctx, tx, channelID); err != nil {
			return err
		}
		return record(ctx, tx, "channel.delete", found.Channel)
	})
}

// EraseAll does the same for all an agent's channels, in the caller's transaction.
func EraseAll(ctx context.Context, tx *db.Queries, agentID string) error {
	rows, err := tx.Channels(ctx, agentID)
	for i := 0; err == nil && i < len(rows); i++ {
		err = erase(ctx, tx, rows[i].Channel.ID)
	}
	return err
}

func erase(ctx context.Context, tx *db.Queries, channelID string) error {
	if err := tx.DeleteChannel(ctx, channelID); err != nil {
		return fmt.Errorf("delete channel %s: %w", channelID, err)
	}
	return vault.OfChannel(channelID).Erase(ctx, tx)
}

func owned(ctx context.Context, q *db.Queries, agent access.Agent, channelID string) (db.ChannelRow, error) {
	if _, err := agent.Recheck(ctx, q, access.Own); err != nil {
		return db.ChannelRow{}, err
	}
	found, err := store.Find(ctx, "channel", channelID, q.Channel)
	if err == nil && found.Channel.AgentID != agent.ID() {
		return db.ChannelRow{}, fault.Missing("channel")
	}
	return found, err
}

func record(ctx context.Context, tx *db.Queries, action string, row db.Channel) error {
	return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: row.AgentID, Details: audit.Details{"name": row.Name, "host": row.Host}})
}
