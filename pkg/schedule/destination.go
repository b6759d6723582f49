package schedule

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

var errChatLost = fault.New(fault.Conflict, chatLost, "this schedule may no longer post to its chat; choose where it answers again")

// destination is the chat that a schedule answers in. The zero value is none.
type destination struct {
	channelID, address string
	// eventID is the message that asked for it. Its runs come of that event, so they are
	// admitted, judged as a guest's, stopped and answered exactly as the asker's own are.
	eventID string
	// host is set instead for a chat that the agent is bound to.
	host string
}

func (d destination) assign(row *db.Schedule) {
	row.ChannelID, row.Address, row.EventID, row.Host = d.channelID, d.address, d.eventID, d.host
}

// destination works out where a schedule that is being saved will answer. before is zero for a new one.
func (s Store) destination(ctx context.Context, agent access.Agent, config Config, before db.Schedule) (destination, error) {
	asking := access.Anyone(ctx).EventID
	switch {
	case asking != "" && before.ID == "":
		return s.askersChat(ctx, asking, config.Cron)
	case config.ChannelID == "" && config.Address == "":
		return destination{}, nil
	case before.EventID != "" && config.ChannelID == before.ChannelID && config.Address == before.Address:
		// Whoever changes it in a room becomes its asker, so that nobody borrows another's standing.
		return s.askersChat(ctx, cmp.Or(asking, before.EventID), config.Cron)
	}
	return s.boundChat(ctx, agent, config.ChannelID, config.Address)
}

// checkChat fails with errChatLost unless a schedule may still answer where it does.
func (s Store) checkChat(ctx context.Context, agent access.Agent, row db.Schedule) (err error) {
	var to destination
	switch {
	case row.EventID != "":
		to, err = s.askersChat(ctx, row.EventID, row.Cron)
	case row.ChannelID != "":
		to, err = s.boundChat(ctx, agent, row.ChannelID, row.Address)
	}
	if fault.Is(err, fault.Forbidden) || err == nil && to.host != row.Host {
		return errChatLost
	}
	return err
}

func (s Store) askersChat(ctx context.Context, eventID, cron string) (destination, error) {
	chat, err := s.Store.Read().AskersChat(ctx, eventID)
	if store.NoRows(err) {
		return destination{}, errChatLost
	}
	if err != nil {
		return destination{}, fmt.Errorf("find the chat of event %s: %w", eventID, err)
	}
	if cron != "" {
		chat.Address = channel.InView(chat.Kind, chat.Address)
	}
	return destination{channelID: chat.ChannelID, address: chat.Address, eventID: eventID}, nil
}

// boundChat takes the creator's choice as their consent, and refuses a chat that outbound_send could not post to with it.
func (s Store) boundChat(ctx context.Context, agent access.Agent, channelID, address string) (destination, error) {
	bindings, err := channel.Store{Store: s.Store}.Bindings(ctx, agent)
	i := slices.IndexFunc(bindings, func(b channel.Binding) bool { return b.ChannelID == channelID && b.Address == address })
	if i < 0 {
		return destination{}, cmp.Or(err, fault.New(fault.Forbidden, "not_bound", "the agent is not bound to that chat"))
	}
	settings, _, err := s.Workspaces.OpenForRun(agent, agent.Published()).Settings(ctx, workspace.Latest)
	if err != nil {
		return destination{}, err
	}
	rules, err := policy.Store{Store: s.Store}.Load(ctx, agent, settings.Permissions, "")
	if err != nil {
		return destination{}, err
	}
	call, err := postingTo(bindings[i])
	if err != nil {
		return destination{}, err
	}
	rules.Rules = append(rules.Rules, permission.Rule{Source: permission.Schedule, Tool: call.Tool, Behavior: permission.Allow})
	if rules.Judge(call).Behavior == permission.Deny {
		return destination{}, fault.New(fault.Forbidden, "denied", "a rule or the agent's mode forbids posting to that chat")
	}
	return destination{channelID: channelID, address: address, host: bindings[i].Host}, nil
}

func postingTo(to channel.Binding) (permission.Call, error) {
	chat, err := adapter.ParseChat(to.Address)
	if err != nil {
		return permission.Call{}, err
	}
	kind := "DIRECT"
	if chat.Room {
		kind = "GROUP"
	}
	arguments, err := json.Marshal(map[string]string{"channel_id": to.ChannelName, "peer_kind": kind, "peer_id": chat.ID})
	return permission.Call{Tool: "outbound_send", Arguments: arguments, Outside: true, Shared: true, Destinations: []string{to.Host}}, err
}

// tellChat posts to a schedule's chat, if it has one.
func tellChat(ctx context.Context, tx *db.Queries, row db.Schedule, conversationID string, letter channel.Letter) error {
	switch {
	case row.EventID != "":
		return channel.ReplyFor(ctx, tx, row, row.EventID, conversationID, letter)
	case row.ChannelID != "":
		_, err := announce(ctx, tx, row, conversationID, letter)
		return err
	}
	return nil
}

func announce(ctx context.Context, tx *db.Queries, row db.Schedule, conversationID string, letter channel.Letter) (posted bool, _ error) {
	return channel.Announce(ctx, tx, row.AgentID, channel.Binding{ChannelID: row.ChannelID, Address: row.Address, Host: row.Host}, conversationID, letter)
}
