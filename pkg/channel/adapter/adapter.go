// Package adapter is the contract between the connector and one kind of channel.
// An adapter only translates: it keeps no state that matters, and never retries.
// Order, duplicates, identity, commands and splitting are the connector's.
//
// An adapter is kept for as long as its channel's settings stay the same, and is called from many goroutines.
//
// Of the errors of a call to the vendor, an Invalid fault means that it will never be taken, and a Busy one
// that it was not taken this time. After any other it may have been. A fault's message is shown to the
// channel's keeper, and quotes no secret.
package adapter

import (
	"context"
	"net/http"
	"time"
)

// Adapter speaks for one channel. It is also a [Receiver] or a [Listener], and may be any of the other interfaces here.
type Adapter interface {
	// Send makes one attempt.
	Send(context.Context, Message) error
	// Test checks the way out. It shows nothing in any chat, and opens no socket, which would be sent messages.
	Test(context.Context) error
	Limits() Limits
}

// Receiver takes events over HTTP.
type Receiver interface {
	// Receive verifies a request before it reads anything in it, and fails with an Unauthenticated fault if it can't.
	// The vendor is waiting, so it calls nobody. It leaves out what is plainly no message to the agent.
	Receive(request *http.Request, body []byte) (Receipt, error)
}

// Receipt is what a request brought.
type Receipt struct {
	Events []Event
	// Answer, if there is one, is the body of the acknowledgement: JSON, or else plain text.
	Answer []byte
}

// Listener takes events over a socket.
type Listener interface {
	// Listen holds one connection until it breaks or ctx ends. It returns nil if the vendor asks for a new one.
	// As in [Receiver], nothing slow comes between a frame and its acknowledgement.
	Listen(context.Context, Sink) error
}

// Sink is where a [Listener] puts what it hears.
type Sink interface {
	// Connected says that the vendor has accepted the connection.
	Connected(context.Context)
	// Store reports whether the events' frame may be acknowledged. If not, the connection goes on.
	Store(context.Context, ...Event) bool
}

// Screener has the last word on an event, once that has been acknowledged and there is time to ask the vendor.
type Screener interface {
	// Screen reports false for the channel's own posts, and for what is not addressed to the agent.
	// It may complete the event's text, its files, and what is known of its sender.
	Screen(context.Context, *Event) (bool, error)
}

// Roster is for a kind whose events don't tell [Sender.Member]. It is asked only when admission depends on it,
// and again before a late reply. The event then has only its ID, Ref, Chat, and its sender's ID and Name.
type Roster interface {
	IsMember(context.Context, Event) (bool, error)
}

// Downloader is for a kind whose events only refer to their files. It is asked once the sender has been admitted.
type Downloader interface {
	// Download returns the file with its content, and perhaps with a better name.
	Download(context.Context, File) (File, error)
}

// Indicator shows that the agent is at work on a message. Each call is made once, and its error is only logged.
type Indicator interface {
	// ShowProgress returns whatever HideProgress will need in [Progress.Handle].
	ShowProgress(context.Context, Progress) (handle string, err error)
	HideProgress(context.Context, Progress) error
}

// Progress is a sign on a message.
type Progress struct {
	Chat Chat
	// EventID and Ref are those of the message's [Event].
	EventID, Ref string
	Handle       string
}

// Limits say what one message to a channel may hold.
type Limits struct {
	// Length is in the unit that Width gives each character, and holds for formatted text.
	Length int
	Width  func(rune) int
	// Format, unless nil, turns a piece of Markdown into the vendor's, in which nothing pings or commands. It may grow.
	Format func(string) string
	// FileSize is in bytes, and zero for a kind that can't send files.
	FileSize int64

	// A part that may have arrived before gets a line that says so. That is left out for as long as the
	// vendor drops a message whose [Message.ID] it has had, and if the adapter passes [Message.MayRepeat] on.
	DropsRepeatsFor time.Duration
	TellsRepeats    bool
}
