package inbox

import (
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxPrincipals is for one channel.
const maxPrincipals = 10_000

// admit refuses a sender who may not use the agent, and returns a context that acts as the message's principal.
//
// The channel's keeper can pose as any sender. So unless its user has chosen otherwise, a link gives
// only admission: its principal is not that account, and has none of its memory, rules or credentials.
func (m *message) admit(ctx context.Context) (context.Context, error) {
	on := m.chat.Channel
	link, err := m.Store.Read().ChannelLink(ctx, db.ChannelLinkParams{ChannelID: on.ID, SenderID: m.Sender.ID})
	switch m.linkID = link.ChannelLink.ID; {
	case store.NoRows(err):
		err = m.admitGuest(ctx)
	case err == nil:
		_, err = m.Access.Agent(access.WithActor(ctx, channel.Actor(on, link.ChannelLink.UserID, "")), on.AgentID, access.Use)
	}
	if fault.Is(err, fault.NotFound) {
		return nil, fault.New(fault.Forbidden, "not_shared", "this agent is not shared with the account that you have linked")
	}
	if err != nil {
		return nil, err
	}

	principalID := link.ChannelLink.UserID
	switch {
	case m.Chat.Room:
		principalID, err = m.principal(ctx, "room:"+m.Chat.ID, "room "+m.Chat.ID, "")
	case m.linkID == "":
		principalID, err = m.principal(ctx, "guest:"+m.Sender.ID, "guest "+m.Sender.ID, "")
	case !link.ChannelLink.OwnWorkspace:
		principalID, err = m.principal(ctx, "link:"+m.linkID, link.Username, m.linkID)
	}
	if err != nil {
		return nil, err
	}
	ctx = access.WithActor(ctx, channel.Actor(on, principalID, m.eventID))
	m.agent, err = m.Access.Agent(ctx, on.AgentID, access.Use)
	return ctx, err
}

func (m *message) admitGuest(ctx context.Context) error {
	guests := m.chat.Channel.Guests
	if roster, ok := m.speaker.Adapter.(adapter.Roster); ok && guests == channel.GuestsMembers && !m.Sender.Member {
		err := m.ask(ctx, "your membership could not be checked", func(ctx context.Context) (err error) {
			m.Sender.Member, err = roster.IsMember(ctx, m.Event)
			return err
		})
		if err != nil {
			return err
		}
	}
	if guests == channel.GuestsAnyone || guests == channel.GuestsMembers && m.Sender.Member {
		return nil
	}
	return fault.New(fault.Forbidden, "not_linked", "%s", m.chat.Words().Say(
		"this agent answers only people who have linked their Warren account; get a code at %s and send %s with it",
		m.LinkPage, m.speaker.Kind.Command("link")))
}

// principal returns the one that stands for a guest, a room or a link, and makes it if there is none.
func (m *message) principal(ctx context.Context, standsFor, name, linkID string) (userID string, _ error) {
	on := m.chat.Channel
	err := m.chat.Tx(ctx, func(tx *db.Queries) (err error) {
		if userID, err = tx.TouchPrincipal(ctx, db.TouchPrincipalParams{ChannelID: on.ID, StandsFor: standsFor}); !store.NoRows(err) {
			return err
		}
		switch others, err := tx.CountPrincipals(ctx, on.ID); {
		case err != nil:
			return err
		case others >= maxPrincipals:
			return fault.New(fault.Conflict, "too_many_guests", "a channel may have at most %d guests, rooms and linked people", maxPrincipals)
		}
		userID = id.New()
		// No account's name or key has a space.
		err = tx.CreatePrincipalUser(ctx, db.CreatePrincipalUserParams{
			ID: userID, Username: name + " in " + on.Name, UsernameKey: "principal " + userID, PayerID: on.KeeperID, OnlyAgentID: store.Reference(on.AgentID),
		})
		if err != nil {
			return err
		}
		return tx.CreatePrincipal(ctx, db.CreatePrincipalParams{UserID: userID, ChannelID: on.ID, StandsFor: standsFor, LinkID: store.Reference(linkID)})
	})
	if err != nil {
		return "", fmt.Errorf("find a sender's principal: %w", err)
	}
	return userID, nil
}
