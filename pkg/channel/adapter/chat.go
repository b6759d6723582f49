package adapter

import (
	"cmp"
	"strings"

	"warren/pkg/fault"
)

// MaxIDLength is in characters, for the ids of messages, senders, chats and threads, and for senders' names.
const MaxIDLength = 200

// threadMark can be in no id.
const threadMark = "\t"

// Chat is where a message was written, and where its reply goes.
type Chat struct {
	// ID is, with Thread, all that the adapter needs to post there, at any later time.
	ID string
	// Room means that more than one person can read it.
	Room bool
	// Thread is empty for the chat itself. A room's threads share its workspace, and each is a conversation of its own.
	Thread string `json:",omitempty"`
}

// String returns the chat's address: "direct:" or "room:", its ID, and any thread.
func (c Chat) String() string {
	address := "direct:" + c.ID
	if c.Room {
		address = "room:" + c.ID
	}
	if c.Thread != "" {
		address += threadMark + c.Thread
	}
	return address
}

// Whole returns the chat that a thread is in.
func (c Chat) Whole() Chat {
	return Chat{ID: c.ID, Room: c.Room}
}

// ParseChat reads an address.
func ParseChat(address string) (Chat, error) {
	kind, id, _ := strings.Cut(address, ":")
	if kind != "direct" && kind != "room" {
		return Chat{}, fault.New(fault.Invalid, "invalid_field", "the address %.80q must be direct: or room: and then an id, such as room:ops", address)
	}
	id, thread, _ := strings.Cut(id, threadMark)
	return Chat{ID: id, Room: kind == "room", Thread: thread},
		cmp.Or(fault.CheckLine("a chat's id", id, 1, MaxIDLength), fault.CheckLine("a thread's id", thread, 0, MaxIDLength))
}
