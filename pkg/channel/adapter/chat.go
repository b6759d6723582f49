package adapter

import (
	"strings"

	"warren/pkg/fault"
)

// MaxIDLength is in characters, for the ids of messages, senders and chats, and for senders' names.
const MaxIDLength = 200

// Chat is where a message was written, and where its reply goes.
type Chat struct {
	// ID is all that the adapter needs to post there, at any later time.
	ID string
	// Room means that more than one person can read it.
	Room bool
}

// String returns the chat's address: "direct:" or "room:", and its ID.
func (c Chat) String() string {
	if c.Room {
		return "room:" + c.ID
	}
	return "direct:" + c.ID
}

// ParseChat reads an address.
func ParseChat(address string) (Chat, error) {
	kind, id, _ := strings.Cut(address, ":")
	if kind != "direct" && kind != "room" {
		return Chat{}, fault.New(fault.Invalid, "invalid_field", "the address %.80q must be direct: or room: and then an id, such as room:ops", address)
	}
	return Chat{ID: id, Room: kind == "room"}, fault.CheckLine("a chat's id", id, 1, MaxIDLength)
}
