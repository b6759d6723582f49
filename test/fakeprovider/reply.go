package fakeprovider

import (
	"fmt"
	"net/http"
)

// Reply scripts one answer. It is streamed in pieces: the reasoning, the text,
// then each call's arguments. Each piece counts as one output token.
type Reply struct {
	Reasoning []string `json:"reasoning"`
	Text      []string `json:"text"`
	Calls     []Call   `json:"calls"`
	// Finish is one of the constants, or else is sent as it is. Empty is the
	// format's natural end.
	Finish string `json:"finish"`
	// Usage replaces the server's own count.
	Usage  *Usage  `json:"usage"`
	Quirks []Quirk `json:"quirks"`

	// After is the number of pieces that are sent before the Hold, and then the
	// Cut or the Error in the stream. It may be [BeforeHeaders] or [AllPieces].
	After int   `json:"after"`
	Hold  *Hold `json:"hold"`
	Cut   Cut   `json:"cut"`
	// Error is an HTTP error, unless it is marked InStream.
	Error *Error `json:"error"`
}

// Places for [Reply.After].
const (
	BeforeHeaders = -1
	// AllPieces is just before the terminal event.
	AllPieces = 1 << 30
)

// Finish reasons that each format has a spelling of.
const (
	// FinishStop is a natural end that does not mention the calls.
	FinishStop   = "stop"
	FinishLength = "length"
	FinishFilter = "content_filter"
)

// Cut is a way for a stream to end before its terminal event.
type Cut string

// The cuts.
const (
	// CutClose ends the body as if all were well.
	CutClose Cut = "close"
	// CutReset drops the connection.
	CutReset Cut = "reset"
)

// Call is a tool call, in a reply or in a request's history.
type Call struct {
	// ID is made up by the server when empty.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments are streamed in two pieces, unless Pieces is set in their place.
	Arguments string   `json:"arguments"`
	Pieces    []string `json:"pieces,omitempty"`
}

// Usage is a count of tokens. Input includes the cached ones.
type Usage struct {
	Input      int `json:"input"`
	CacheRead  int `json:"cacheRead"`
	CacheWrite int `json:"cacheWrite"`
	Output     int `json:"output"`
}

// Say is a reply of text, in these pieces.
func Say(pieces ...string) Reply {
	return Reply{Text: pieces}
}

// CallTool is a reply of one call.
func CallTool(name, arguments string) Reply {
	return Reply{Calls: []Call{{Name: name, Arguments: arguments}}}
}

// Fail is an HTTP error.
func Fail(status int, message string) Reply {
	return Reply{Error: &Error{Status: status, Message: message}}
}

// FailWith is an HTTP error in the words of the server's dialect.
func FailWith(fault Fault) Reply {
	return Reply{Error: &Error{Fault: fault}}
}

// Unscripted is the reply to a request that no script foresaw.
func Unscripted(req Request) Reply {
	return Fail(http.StatusBadRequest, fmt.Sprintf("the fake provider has no reply scripted for the model %q", req.Model))
}

func (c Call) pieces() []string {
	if c.Pieces != nil || c.Arguments == "" {
		return c.Pieces
	}
	runes := []rune(c.Arguments)
	return []string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
}

// within cuts the reply to an output limit, and returns its size in tokens.
func (r Reply) within(limit int) (Reply, int) {
	used := 0
	take := func(pieces []string) []string {
		if limit > 0 && used+len(pieces) > limit {
			pieces, r.Finish = pieces[:limit-used], FinishLength
		}
		used += len(pieces)
		return pieces
	}
	r.Reasoning = take(r.Reasoning)
	r.Text = take(r.Text)
	calls := make([]Call, len(r.Calls))
	for i, call := range r.Calls {
		calls[i] = Call{ID: call.ID, Name: call.Name, Pieces: take(call.pieces())}
	}
	r.Calls = calls
	return r, used
}
