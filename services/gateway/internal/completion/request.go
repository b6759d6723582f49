// Package completion runs agents for clients that keep the history themselves and send all of it
// each time. Such a request names no conversation, so one is found by a digest of that history.
//
// A conversation is continued only if it is the one place where that history was ever given out, and
// nobody has written in it since. Otherwise a new one is seeded, so the model reads what was sent.
package completion

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Request is one question, with all that came before it.
type Request struct {
	// Model is an agent's id or name, perhaps with [AsideSuffix].
	Model        string
	Instructions string
	// Turns is not empty, and the last has no answer.
	Turns []Turn
	// EndUser tells apart people who share a token.
	EndUser string
	// Aside means that the client asks for its own sake, as for a chat's title.
	// The run can then only read, teaches nothing, and leaves no conversation.
	Aside bool
	// Key is an Idempotency-Key.
	Key string
	// Retry is the client's word that it has sent this before, and First that it has not. Most say neither.
	Retry, First bool
}

// Turn is a user's message and its answer, which may be empty.
type Turn struct {
	Text   string
	Files  []File
	Answer string
}

// File came with a message.
type File struct {
	Name    string
	Content []byte
}

// digests identify a history at three points. Each covers who is asking whom.
type digests struct {
	// before is of the turns before the last, and open adds the last one's message.
	before, open string
	// asked is of the whole request.
	asked string
}

func digestsOf(request Request, agentID, userID, tokenID string) (d digests) {
	history := chain("", agentID, userID, tokenID, request.EndUser, request.Instructions, fmt.Sprint(request.Aside))
	for _, turn := range request.Turns {
		d.before, d.open = history, chain(history, turn.Text)
		for _, file := range turn.Files {
			d.open = chain(d.open, "file", file.Name, file.version())
		}
		history = d.answered(turn.Answer)
	}
	d.asked = chain(d.open, "key", request.Key)
	return d
}

// answered is what the next request's before will be, if it brings this answer back.
func (d digests) answered(answer string) string {
	return chain(d.open, "answer", answer)
}

// chain ignores the space around each text, which front ends trim.
func chain(digest string, texts ...string) string {
	sum := sha256.New()
	fmt.Fprint(sum, digest)
	for _, text := range texts {
		text = strings.TrimSpace(text)
		fmt.Fprintf(sum, " %d:%s", len(text), text)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (f File) version() string {
	sum := sha256.Sum256(f.Content)
	return hex.EncodeToString(sum[:])
}
