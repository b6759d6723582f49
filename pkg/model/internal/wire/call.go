package wire

import (
	"encoding/json"
	"strconv"
	"strings"
)

// The strictest limits among the providers.
const (
	maxIDLength   = 40
	maxNameLength = 64
)

// callIDs gives each call of a history an id that is legal and unique in it.
// An id depends only on the calls before it.
type callIDs struct {
	numbered bool
	sent     map[string]string
	taken    map[string]bool
}

func newCallIDs(numbered bool) *callIDs {
	return &callIDs{numbered: numbered, sent: map[string]string{}, taken: map[string]bool{}}
}

// assign prefers the provider's own id, which its reasoning may refer to.
func (c *callIDs) assign(id, providerID, tool string) string {
	sent := providerID
	if c.numbered {
		sent = "functions." + tool + ":" + strconv.Itoa(len(c.taken))
	} else if sent == "" || c.taken[sent] {
		sent = id
		for n := len(c.taken); !c.usable(sent); n++ {
			sent = "call_" + strconv.Itoa(n)
		}
	}
	c.sent[id], c.taken[sent] = sent, true
	return sent
}

func (c *callIDs) of(id string) string { return c.sent[id] }

func (c *callIDs) usable(id string) bool {
	return id != "" && len(id) <= maxIDLength && !c.taken[id] && strings.Map(legalRune, id) == id
}

// legalName repairs a name that a model made up.
func legalName(name string) string {
	name = strings.Map(legalRune, name)
	if name == "" || !isLetter(rune(name[0])) {
		name = "tool_" + name
	}
	return name[:min(len(name), maxNameLength)]
}

func legalRune(r rune) rune {
	if isLetter(r) || ('0' <= r && r <= '9') || r == '-' {
		return r
	}
	return '_'
}

func isLetter(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }

// legalArguments wraps what is not a JSON object in one, so that the model
// still sees what it wrote. This is for history only: nothing runs from it.
func legalArguments(arguments string) string {
	if strings.HasPrefix(strings.TrimSpace(arguments), "{") && json.Valid([]byte(arguments)) {
		return arguments
	}
	wrapped, _ := json.Marshal(map[string]string{"invalid_arguments": arguments}) //nolint:errchkjson // Strings always encode.
	return string(wrapped)
}
