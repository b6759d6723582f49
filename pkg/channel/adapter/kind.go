package adapter

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"warren/pkg/fault"
)

// Kind is a kind of channel.
type Kind struct {
	Name   string
	Fields []Field
	// Address returns the URL that a channel talks to, from the settings that are not secret. Its secrets are bound to that host.
	Address func(Settings) (string, error)
	// Open refuses bad settings with a fault, and reaches nothing. The client is the only way out.
	Open func(Settings, *http.Client) (Adapter, error)
	// Socket, unless nil, tells from the settings that are not secret whether a channel is a [Listener] and no [Receiver].
	Socket func(Settings) bool

	// Members means that it sets [Sender.Member], or is a [Roster].
	Members bool
	// Public means that it has no private chats, so that whatever links an account is seen by others.
	Public bool
	// OwnsSlash means that the vendor takes a leading slash for a command of its own, so people are told to write "!new".
	OwnsSlash bool
	// Strict has a message that Warren will never take refused over HTTP, for a program to read.
	// Any other kind's is acknowledged, since a vendor would only send it again, and its sender is told in the chat.
	Strict bool
}

// Command returns how one such as "link" is best written.
func (k Kind) Command(name string) string {
	if k.OwnsSlash {
		return "!" + name
	}
	return "/" + name
}

// Field is one of a kind's settings.
type Field struct {
	Name                        string
	Secret, Required, Multiline bool
	// Default stands for an empty value. If there are Choices, the value is one of them.
	Default string
	Choices []string
	// When, unless zero, is the choice in an earlier field without which this one is left empty.
	When Choice
	// Generate, unless nil, makes the value of a secret that was not given. A channel has at most one such.
	Generate func() string
}

// Choice is a value of a field.
type Choice struct{ Field, Value string }

// Applies reports whether a channel with these settings has the field.
func (f Field) Applies(settings Settings) bool {
	return f.When == Choice{} || settings[f.When.Field] == f.When.Value
}

// Settings are values by the names of their fields.
type Settings map[string]string

// The choices of [Transport].
var (
	OverSocket = Choice{"transport", "socket"}
	OverHTTP   = Choice{"transport", "http"}
)

// Transport is the field of a kind that can take events either way. [ChoseSocket] is its [Kind.Socket].
var Transport = Field{Name: OverSocket.Field, Default: OverSocket.Value, Choices: []string{OverSocket.Value, OverHTTP.Value}}

// ChoseSocket reads [Transport].
func ChoseSocket(settings Settings) bool {
	return settings[OverSocket.Field] == OverSocket.Value
}

// BaseURL is the field for the address of a vendor's API. [Base] reads it, and is the [Kind.Address] of such a kind.
func BaseURL(usual string) Field {
	return Field{Name: "baseUrl", Default: usual}
}

// Base returns the value of [BaseURL], without a slash at its end.
func Base(settings Settings) (string, error) {
	parsed, err := url.Parse(settings["baseUrl"])
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || cmp.Or(parsed.User.String(), parsed.RawQuery, parsed.Fragment) != "" {
		return "", fault.New(fault.Invalid, "invalid_field", "baseUrl must be an http:// or https:// URL without a user name or a query")
	}
	return strings.TrimRight(parsed.String(), "/"), nil
}
