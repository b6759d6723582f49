package channel

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// codeLength is in characters of five bits each.
	codeLength   = 12
	codeLifetime = 10 * time.Minute
)

// Link is a channel as someone who may use its agent sees it.
type Link struct {
	ChannelID, ChannelName, Kind string
	AgentName, KeeperName        string
	// OwnWorkspace means that they are its keeper.
	OwnWorkspace bool
	// Sender is zero unless they have linked one.
	Sender adapter.Sender
}

// Links returns the channels that the caller has linked or may link, after the one with this id.
func (s Store) Links(ctx context.Context, after string, most int) ([]Link, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := s.Store.Read().LinkableChannels(ctx, db.LinkableChannelsParams{UserID: actor.ID, After: after, Most: int32(most)})
	return store.Convert("channels", rows, err, func(row db.LinkableChannelsRow) Link {
		return Link{
			ChannelID: row.ID, ChannelName: row.Name, Kind: row.Kind, AgentName: row.AgentName, KeeperName: row.KeeperName.String,
			OwnWorkspace: row.KeeperID.String == actor.ID, Sender: adapter.Sender{ID: row.SenderID.String, Name: row.SenderName.String},
		}
	})
}

// NewCode returns a code with which a sender becomes the caller. It works on
// the one channel only, since that channel's keeper sees it go by.
func (s Store) NewCode(ctx context.Context, checker *access.Checker, channelID string) (string, error) {
	if _, err := access.InPerson(ctx); err != nil {
		return "", err
	}
	found, err := store.Find(ctx, "channel", channelID, s.Store.Read().Channel)
	var agent access.Agent
	if err == nil {
		agent, err = checker.Agent(ctx, found.Channel.AgentID, access.Use)
	}
	if fault.Is(err, fault.NotFound) || err == nil && !found.Live {
		err = fault.Missing("channel")
	}
	if err != nil {
		return "", err
	}
	code := rand.Text()[:codeLength]
	return code, s.Store.Write().SaveChannelCode(ctx, db.SaveChannelCodeParams{
		ChannelID: channelID, UserID: agent.Principal(), CodeHash: hashOf(code), LifetimeUs: codeLifetime.Microseconds(),
	})
}

func hashOf(code string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ToUpper(code))))
}

// Redeem links a sender to the user who made a code. After a fault the code is spent if the caller commits, as it should.
func Redeem(ctx context.Context, tx *db.Queries, row db.Channel, sender adapter.Sender, code string) error {
	userID, err := tx.SpendChannelCode(ctx, db.SpendChannelCodeParams{ChannelID: row.ID, CodeHash: hashOf(code)})
	if store.NoRows(err) {
		return fault.New(fault.Invalid, "invalid_code", "that code is wrong, used, expired or for another channel; make a new one")
	}
	if err != nil {
		return fmt.Errorf("spend a code of channel %s: %w", row.ID, err)
	}
	linked, err := tx.CreateChannelLink(ctx, db.CreateChannelLinkParams{ID: id.New(), ChannelID: row.ID, SenderID: sender.ID, SenderName: sender.Name, UserID: userID})
	switch {
	case err != nil:
		return fmt.Errorf("link a sender of channel %s: %w", row.ID, err)
	case linked == 0:
		return fault.New(fault.Conflict, "already_linked", "you, or that account, are linked here already; unlink first, and make a new code")
	}
	return record(access.WithActor(ctx, Actor(row, userID, "")), tx, "channel.link", row)
}

// Unlink ends the caller's link. Its principal is left for [warren/pkg/erasure.Eraser.Finish].
func (s Store) Unlink(ctx context.Context, channelID string) error {
	actor, err := access.Caller(ctx)
	if err != nil {
		return err
	}
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		found, err := store.Find(ctx, "link", channelID, tx.Channel)
		if err != nil {
			return err
		}
		switch ended, err := tx.DeleteChannelLink(ctx, db.DeleteChannelLinkParams{ChannelID: channelID, UserID: actor.ID}); {
		case err != nil:
			return fmt.Errorf("unlink from channel %s: %w", channelID, err)
		case ended == 0:
			return fault.Missing("link")
		}
		return record(ctx, tx, "channel.unlink", found.Channel)
	})
}

// SignOut ends every way in which a chat acts as a user's account, or could come to, in the caller's transaction.
// Their links to other people's channels stay: those reach nothing of the account's, and ending one erases a workspace.
func SignOut(ctx context.Context, tx *db.Queries, userID string) error {
	if err := tx.DeleteChannelCodesOf(ctx, userID); err != nil {
		return fmt.Errorf("delete the link codes of user %s: %w", userID, err)
	}
	if err := tx.DeleteKeepersLinks(ctx, userID); err != nil {
		return fmt.Errorf("unlink user %s from their channels: %w", userID, err)
	}
	return nil
}

// Actor is a user acting through a channel. It is never an admin.
func Actor(row db.Channel, userID, eventID string) access.Actor {
	return access.Actor{ID: userID, Address: "channel " + row.ID, EventID: eventID}
}
