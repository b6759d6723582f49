// Package outbound is the outbound_send tool.
package outbound

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/tool"
)

//go:embed outbound_send.md
var description string

const maxText = 64 << 10

type sendArgs struct {
	ChannelID string `json:"channel_id"`
	PeerKind  string `json:"peer_kind,omitempty" jsonschema:"DIRECT, which is the default, or GROUP"`
	PeerID    string `json:"peer_id"`
	Text      string `json:"text,omitempty"`
	Markdown  string `json:"markdown,omitempty" jsonschema:"the same as text"`
}

// The outbox takes a message once for an operation, so an interrupted call is run again.
var declaration = tool.Declare[sendArgs]("outbound_send", tool.Describe(description, map[string]int{"kib": maxText >> 10}), tool.Idempotent)

// rooms says of each peer_kind whether it is one.
var rooms = map[string]bool{"": false, "DIRECT": false, "GROUP": true, "CHANNEL": true, "THREAD": true}

// Tools is empty unless the agent is bound to a chat.
func Tools(ctx context.Context, channels channel.Store, agent access.Agent, conversationID string) (tool.Set, error) {
	bindings, err := channels.Bindings(ctx, agent)
	if err != nil || len(bindings) == 0 {
		return nil, err
	}
	reach := func(args sendArgs) (tool.Reach, error) {
		to, err := args.resolve(bindings)
		return tool.Reach{Destinations: []string{to.Host}, Target: to.ChannelName + " " + to.Address, Shared: true, OnlySends: true}, err
	}
	send := declaration.Implement(reach, func(ctx context.Context, env tool.Env, args sendArgs) (string, error) {
		to, err := args.resolve(bindings)
		if err == nil {
			err = channels.Post(ctx, agent, to, conversationID, env.OperationID, cmp.Or(args.Markdown, args.Text))
		}
		if err != nil {
			return "", err
		}
		return "ok: it is queued for delivery", nil
	})
	for _, bound := range bindings {
		kind, peerID, _ := strings.Cut(bound.Address, ":")
		send.Spec.Description += fmt.Sprintf("\n- channel_id %q, peer_kind %s, peer_id %q", bound.ChannelName, map[string]string{"direct": "DIRECT", "room": "GROUP"}[kind], peerID)
	}
	return tool.Set{send}, nil
}

func (a sendArgs) resolve(bindings []channel.Binding) (channel.Binding, error) {
	room, known := rooms[strings.ToUpper(a.PeerKind)]
	address, text := adapter.Chat{ID: a.PeerID, Room: room}.String(), a.Text+a.Markdown
	i := slices.IndexFunc(bindings, func(b channel.Binding) bool {
		return (b.ChannelName == a.ChannelID || b.ChannelID == a.ChannelID) && b.Address == address
	})
	switch {
	case !known || i < 0:
		return channel.Binding{}, tool.Mistake("this agent is not bound to that chat; it can post only to those in the tool's description")
	case a.Text != "" && a.Markdown != "", strings.TrimSpace(text) == "", len(text) > maxText:
		return channel.Binding{}, tool.Mistake("give either text or markdown, of at most %d KiB", maxText>>10)
	}
	return bindings[i], nil
}
