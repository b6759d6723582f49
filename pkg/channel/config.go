package channel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/channel/adapter"
	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	maxChannels   = 20
	maxAddresses  = 50
	maxNameLength = 100
)

// Who is admitted without having linked an account.
const (
	GuestsNobody = "nobody"
	// GuestsMembers are the people of the company's chat tenant, or a repository's collaborators.
	GuestsMembers = "members"
	GuestsAnyone  = "anyone"
)

// Config is what an owner chooses.
type Config struct {
	Name string
	// Settings has secrets only on its way in.
	Settings adapter.Settings
	Guests   string
	Bots     bool
	// Addresses are the chats that outbound_send may post to.
	Addresses []string
}

// Saved is a channel that has been saved.
type Saved struct {
	ID string
	// Socket means that it listens on one.
	Socket bool
	// Generated has the secrets that were made for it, which are never shown again.
	Generated adapter.Settings
}

// Create adds a channel that the caller keeps.
func (s Store) Create(ctx context.Context, agent access.Agent, kind string, config Config) (Saved, error) {
	return s.save(ctx, agent, config, true, func(tx *db.Queries) (db.Channel, error) {
		if _, err := agent.Recheck(ctx, tx, access.Own); err != nil {
			return db.Channel{}, err
		}
		others, err := tx.Channels(ctx, agent.ID())
		if len(others) >= maxChannels {
			err = fault.New(fault.Conflict, "too_many_channels", "an agent may have at most %d channels", maxChannels)
		}
		return db.Channel{ID: id.New(), AgentID: agent.ID(), Kind: kind}, err
	})
}

// Update replaces a channel's config, and makes the caller its keeper. With renew, none of its secrets is kept.
func (s Store) Update(ctx context.Context, agent access.Agent, channelID string, config Config, renew bool) (Saved, error) {
	return s.save(ctx, agent, config, renew, func(tx *db.Queries) (db.Channel, error) {
		found, err := owned(ctx, tx, agent, channelID)
		return found.Channel, err
	})
}

func (s Store) save(ctx context.Context, agent access.Agent, config Config, renew bool, find func(*db.Queries) (db.Channel, error)) (saved Saved, err error) {
	defer s.Bus.WakeConnectors()
	defer s.Bus.WakeSockets()
	err = s.Store.Administer(ctx, func(tx *db.Queries) error {
		before, err := find(tx)
		if err != nil {
			return err
		}
		kind, err := kindNamed(before.Kind)
		if err != nil {
			return err
		}
		row, settings, err := config.applied(kind, before)
		if err != nil {
			return err
		}
		if err := checkName(ctx, tx, row); err != nil {
			return err
		}
		row.KeeperID = store.Reference(agent.Principal())
		sameKeeper := row.KeeperID == before.KeeperID
		saved.ID, saved.Socket = row.ID, listens(kind, settings)
		if saved.Generated, err = s.seal(ctx, tx, kind, row, settings, !renew && sameKeeper && row.Host == before.Host); err != nil {
			return err
		}
		err = tx.SaveChannel(ctx, db.SaveChannelParams{
			ID: row.ID, AgentID: row.AgentID, KeeperID: row.KeeperID, Kind: row.Kind, Name: row.Name,
			Settings: row.Settings, Host: row.Host, Addresses: row.Addresses, Guests: row.Guests, Bots: row.Bots,
		})
		if err != nil {
			return fmt.Errorf("save channel %s: %w", row.ID, err)
		}
		// Whatever was wrong may have been put right.
		steps := []func(context.Context, string) error{tx.DeleteSocket, tx.HastenChats, tx.HastenChannelEvents, tx.HastenLetters}
		if saved.Socket {
			steps[0] = tx.SaveSocket
		}
		switch {
		case !sameKeeper:
			// People linked because they trusted the former keeper, whose own replies may be in the outbox too.
			steps = append(steps, tx.DeleteChats, tx.DeleteChannelLinks, tx.DeleteChannelCodes, func(ctx context.Context, channelID string) error {
				return tx.SetPrincipalsPayer(ctx, db.SetPrincipalsPayerParams{ChannelID: channelID, PayerID: row.KeeperID})
			})
		case row.Host != before.Host:
			// Nobody has agreed that this host may speak for their account.
			steps = append(steps, tx.DeleteOwnLinks, tx.DeleteChannelCodes)
		}
		for _, step := range steps {
			if err := step(ctx, row.ID); err != nil {
				return err
			}
		}
		return record(ctx, tx, "channel.save", row)
	})
	return saved, err
}

// checkName keeps names apart, since outbound_send goes by them.
func checkName(ctx context.Context, tx *db.Queries, row db.Channel) error {
	others, err := tx.Channels(ctx, row.AgentID)
	if slices.ContainsFunc(others, func(other db.ChannelsRow) bool { return other.Channel.Name == row.Name && other.Channel.ID != row.ID }) {
		return fault.New(fault.Conflict, "channel_name_taken", "the agent already has a channel named %s", row.Name)
	}
	return err
}

// applied checks a config, and returns the row with it. The settings that it returns include the secrets that were given.
func (c Config) applied(kind adapter.Kind, row db.Channel) (db.Channel, adapter.Settings, error) {
	row.Name, row.Guests, row.Bots = strings.TrimSpace(c.Name), cmp.Or(c.Guests, GuestsNobody), c.Bots
	switch {
	case row.Guests == GuestsMembers && !kind.Members:
		return row, nil, fault.New(fault.Invalid, "invalid_field", "a %s channel can't tell members from others", kind.Name)
	case !slices.Contains([]string{GuestsNobody, GuestsMembers, GuestsAnyone}, row.Guests):
		return row, nil, fault.New(fault.Invalid, "invalid_field", "guests must be nobody, members or anyone")
	}
	if err := fault.CheckLine("name", row.Name, 1, maxNameLength); err != nil {
		return row, nil, err
	}
	if len(c.Addresses) > maxAddresses {
		return row, nil, fault.New(fault.Invalid, "invalid_field", "a channel may have at most %d addresses", maxAddresses)
	}
	addresses := make([]string, len(c.Addresses))
	for i, address := range c.Addresses {
		chat, err := adapter.ParseChat(strings.TrimSpace(address))
		if addresses[i] = chat.String(); err != nil {
			return row, nil, err
		}
	}
	row.Addresses = strings.Join(addresses, "\n")

	all, plain, err := checkSettings(kind, c.Settings)
	if err != nil {
		return row, nil, err
	}
	address, err := kind.Address(plain)
	if err != nil {
		return row, nil, err
	}
	if row.Host, err = egress.Origin(address); err != nil {
		return row, nil, err
	}
	encoded, err := json.Marshal(plain)
	row.Settings = string(encoded)
	return row, all, err
}
