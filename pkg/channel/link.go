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
	// OwnWorkspace means that their direct messages act as their account, or will once they link. A keeper's always do.
	OwnWorkspace bool
	// Public is as in [adapter.Kind].
	Public bool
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
		kind, _ := kindNamed(row.Kind) // One that is unknown can still be unlinked.
		return Link{
			ChannelID: row.ID, ChannelName: row.Name, Kind: row.Kind, AgentName: row.AgentName, KeeperName: row.KeeperName.String,
			OwnWorkspace: row.OwnWorkspace.Bool || row.KeeperID.String == actor.ID && !kind.Public, Public: kind.Public,
			Sender: adapter.Sender{ID: row.SenderID.String, Name: row.SenderName.String},
		}
	})
}

// Wish is what someone asks of a link.
type Wish struct {
	// OwnWorkspace has their direct messages act as their account, which the keeper can then do too.
	OwnWorkspace bool
	// SenderName is who they are on a public channel. Others there see the code, and may be quicker to send it.
	SenderName string
}

// Code links a sender.
type Code struct {
	Code string
	// Message is the command that has it.
	Message string
}

// NewCode returns a code with which a sender becomes the caller. It works on
// the one channel only, since that channel's keeper sees it go by.
func (s Store) NewCode(ctx context.Context, checker *access.Checker, channelID string, wish Wish) (Code, error) {
	if _, err := access.InPerson(ctx); err != nil {
		return Code{}, err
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
		return Code{}, err
	}
	kind, err := kindNamed(found.Channel.Kind)
	if err != nil {
		return Code{}, err
	}
	if wish, err = wish.on(kind, agent.Principal() == found.Channel.KeeperID.String); err != nil {
		return Code{}, err
	}
	code := rand.Text()[:codeLength]
	return Code{Code: code, Message: kind.Command("link") + " " + code}, s.Store.Write().SaveChannelCode(ctx, db.SaveChannelCodeParams{
		ChannelID: channelID, UserID: agent.Principal(), CodeHash: hashOf(code), LifetimeUs: codeLifetime.Microseconds(),
		SenderName: wish.SenderName, OwnWorkspace: wish.OwnWorkspace,
	})
}

// on returns the wish as it holds on a kind of channel.
func (w Wish) on(kind adapter.Kind, keeper bool) (Wish, error) {
	switch {
	case !kind.Public:
		return Wish{OwnWorkspace: w.OwnWorkspace || keeper}, nil
	case w.OwnWorkspace:
		return w, fault.New(fault.Invalid, "invalid_field", "a %s channel has no private chats, so nobody's own workspace is used there", kind.Name)
	}
	w.SenderName = strings.ToLower(strings.TrimPrefix(strings.TrimSpace(w.SenderName), "@"))
	return w, fault.CheckLine("senderName", w.SenderName, 1, adapter.MaxIDLength)
}

func hashOf(code string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ToUpper(code))))
}

// Redeem links a sender to the user who made a code, which they have sent to a chat. After a fault the code is spent if the caller commits, as it should.
func Redeem(ctx context.Context, tx *db.Queries, row db.Channel, in adapter.Chat, sender adapter.Sender, code string) error {
	spent, err := tx.SpendChannelCode(ctx, db.SpendChannelCodeParams{ChannelID: row.ID, CodeHash: hashOf(code), SenderName: strings.ToLower(sender.Name)})
	if store.NoRows(err) {
		return fault.New(fault.Invalid, "invalid_code", "that code is wrong, used, expired, or for another channel or sender; make a new one")
	}
	if err != nil {
		return fmt.Errorf("spend a code of channel %s: %w", row.ID, err)
	}
	// It may be someone who has read the code there, and whose message was handled first.
	if in.Room && spent.SenderName == "" {
		return fault.New(fault.Forbidden, "code_seen", "others can read that code here, so it no longer works; make a new one, and send it in a direct message")
	}
	linked, err := tx.CreateChannelLink(ctx, db.CreateChannelLinkParams{
		ID: id.New(), ChannelID: row.ID, SenderID: sender.ID, SenderName: sender.Name, UserID: spent.UserID, OwnWorkspace: spent.OwnWorkspace,
	})
	switch {
	case err != nil:
		return fmt.Errorf("link a sender of channel %s: %w", row.ID, err)
	case linked == 0:
		return fault.New(fault.Conflict, "already_linked", "you, or that account, are linked here already; unlink first, and make a new code")
	}
	return record(access.WithActor(ctx, Actor(row, spent.UserID, "")), tx, "channel.link", row)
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
// Their links that have a workspace apart stay: those reach nothing of the account's, and ending one erases a workspace.
func SignOut(ctx context.Context, tx *db.Queries, userID string) error {
	if err := tx.DeleteChannelCodesOf(ctx, userID); err != nil {
		return fmt.Errorf("delete the link codes of user %s: %w", userID, err)
	}
	if err := tx.DeleteOwnLinksOf(ctx, userID); err != nil {
		return fmt.Errorf("unlink user %s from channels: %w", userID, err)
	}
	return nil
}

// Actor is a user acting through a channel. It is never an admin.
func Actor(row db.Channel, userID, eventID string) access.Actor {
	return access.Actor{ID: userID, Address: "channel " + row.ID, EventID: eventID}
}
