package openaichat

import (
	"encoding/json"
	"slices"
	"strings"

	"warren/pkg/model/internal/wire"
)

type callDelta struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
}

// arguments should be JSON inside a string, but some servers send the object.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		*a = arguments(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(a))
}

type call struct {
	index int
	block *wire.Block
}

func (r *reader) addCall(piece callDelta) {
	block := r.continued(piece)
	if block == nil {
		block = r.x.OpenCall(piece.ID, piece.Function.Name)
		opened := call{block: block}
		if piece.Index != nil {
			opened.index = *piece.Index
		}
		r.calls = append(r.calls, opened)
	} else if block.Tool == "" && r.x.Count(len(piece.Function.Name)) {
		block.Tool = piece.Function.Name
	}
	r.x.Append(block, string(piece.Function.Arguments))
}

// continued returns the call that a piece belongs to, or nil if it starts one.
// Neither index nor id can be trusted alone: servers leave out or repeat both.
func (r *reader) continued(piece callDelta) *wire.Block {
	for _, c := range slices.Backward(r.calls) {
		if (piece.Index != nil && *piece.Index != c.index) || (piece.ID != "" && piece.ID != c.block.Replay.CallID) {
			continue
		}
		if startsAnother(piece, c.block) {
			return nil
		}
		return c.block
	}
	return nil
}

// startsAnother tells a new call from a repeated name, where index and id do not.
func startsAnother(piece callDelta, current *wire.Block) bool {
	name, text := piece.Function.Name, string(piece.Function.Arguments)
	if name == "" || current.Tool == "" {
		return false
	}
	if name != current.Tool {
		return true
	}
	opens := strings.HasPrefix(text, "{") || (text == "" && current.Replay.CallID == "")
	return opens && json.Valid([]byte(current.Text()))
}
