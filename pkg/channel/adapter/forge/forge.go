// Package forge is what the adapters for code forges share. Their rooms are issues and requests
// to merge, their text is Markdown, and a mention of the agent is plain text in it.
package forge

import (
	"crypto/rand"
	"net/http"
	"unicode/utf16"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// maxLength is well within what any forge takes in a comment.
const maxLength, minSecretLength = 32_000, 16

// Reviews is the field that has opening or updating a request start one. [WantsReviews] reads it.
var Reviews = adapter.Field{Name: "reviews", Default: "off", Choices: []string{"off", "on"}}

// WantsReviews reads [Reviews].
func WantsReviews(settings adapter.Settings) bool {
	return settings[Reviews.Name] == "on"
}

// HookSecret is the field for what a forge's webhook shares with Warren. [Secret] reads it.
func HookSecret(when adapter.Choice) adapter.Field {
	return adapter.Field{Name: "secret", Secret: true, Generate: rand.Text, When: when}
}

// Secret refuses one that could be guessed.
func Secret(settings adapter.Settings) ([]byte, error) {
	if len(settings["secret"]) < minSecretLength {
		return nil, fault.New(fault.Invalid, "invalid_field", "secret must have at least %d characters; leave it empty to have one made", minSecretLength)
	}
	return []byte(settings["secret"]), nil
}

// Limits are those of a forge that takes files of up to so many bytes.
func Limits(fileSize int64) adapter.Limits {
	return adapter.Limits{Length: maxLength, Width: utf16.RuneLen, Format: Inert, FileSize: fileSize}
}

const missing = "not_found_there"

// Judge gives up on a thread that is locked, moved, gone or out of the token's reach. Waiting would only hold up its chat.
func Judge(response *wire.Response) error {
	failure := response.Fault(fault.Invalid, "")
	switch response.Status {
	case http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusMethodNotAllowed:
		failure.Message += "; the repository has moved, or baseUrl is wrong"
	case http.StatusForbidden:
		failure.Message += "; the thread is locked, or the channel's account lacks a permission"
	case http.StatusNotFound:
		failure.Reason = missing
		failure.Message += "; it is gone, or the channel's account can't see it"
	default:
		return nil
	}
	return failure
}

// IsMissing reports whether [Judge] saw a 404.
func IsMissing(err error) bool {
	failure, ok := fault.As(err)
	return ok && failure.Reason == missing
}
