// Package adapter is the contract between the connector and one kind of channel.
// An adapter only translates: it keeps no state that matters, and never retries.
// Order, duplicates, identity, commands and splitting are the connector's.
package adapter

import (
	"context"
	"net/http"
)

// Kind is a kind of channel.
type Kind struct {
	Name   string
	Fields []Field
	// Address returns the URL that a channel talks to, from the settings that are not secret. Its secrets are bound to that host.
	Address func(Settings) (string, error)
	// Open refuses bad settings with a fault, and reaches nothing. The client is the only way out.
	Open func(Settings, *http.Client) (Adapter, error)
}

// Field is one of a kind's settings.
type Field struct {
	Name             string
	Secret, Required bool
	// Generate, unless nil, makes the value of a secret that was not given.
	Generate func() string
}

// Settings are values by the names of their fields.
type Settings map[string]string

// Adapter speaks for one channel.
type Adapter interface {
	// Receive verifies a request before it reads anything in it, and fails with an Unauthenticated
	// fault if it can't. It leaves out the channel's own posts, and all that is not a message to the agent.
	Receive(request *http.Request, body []byte) ([]Event, error)
	// Send makes one attempt. An Invalid fault means that the message will never be taken, and a Busy
	// one that it was not taken this time. After any other error it may have arrived.
	// A fault's message is shown to the channel's keeper, and quotes no secret.
	Send(context.Context, Message) error
	// Test checks the way out, and shows nothing in any chat. Its errors are like those of Send.
	Test(context.Context) error
	Limits() Limits
}

// Limits say what one message to a channel may hold.
type Limits struct {
	// Length is in the unit that Width gives each character.
	Length int
	Width  func(rune) int
	// FileSize is in bytes.
	FileSize int64
}

// Event is a message from a chat.
type Event struct {
	// ID is the same in every delivery of the message, and covered by what was verified.
	ID     string
	Chat   Chat
	Sender Sender
	// Text is without the mention of the agent.
	Text  string
	Files []File
}

// Sender is who wrote a message, as the channel says.
type Sender struct {
	ID, Name string
	Bot      bool
}

// File is a file with its contents.
type File struct {
	Name    string
	Content []byte
}

// Message is one part of a reply: Markdown within the channel's limit, or a file.
type Message struct {
	// ID is the same in every attempt.
	ID   string
	Chat Chat
	// ReplyTo is the [Event.ID] that it answers, if any.
	ReplyTo string
	// Part counts from 1 to Parts.
	Part, Parts int
	Text        string
	File        *File
	// MayRepeat means that an earlier attempt may have arrived. An adapter must pass that on, unless its vendor drops duplicates by ID.
	MayRepeat bool
}
