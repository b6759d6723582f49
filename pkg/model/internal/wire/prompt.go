package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"warren/pkg/model"
)

// Stand-ins for what providers demand and a history may lack.
const (
	carryOn     = "Continue."
	emptyResult = "(no output)"
)

// Prompt is a request in a shape that every provider accepts. It starts and
// ends with a user's or a tool's turn, and no turn is empty or has the role of
// the one before. Ids and names are legal, and arguments are JSON objects.
// Reasoning is there only if this endpoint wrote it and would take it back.
type Prompt struct {
	System string
	Tools  []Tool
	Turns  []Turn

	hasImages bool
	digest    string
}

// Turn is one message of a [Prompt].
type Turn struct {
	Role  model.Role
	Parts []Part
}

// Part is a part with its replay data decoded, which is zero if another origin
// wrote it.
type Part struct {
	Kind   model.PartKind
	Text   string
	Image  *model.Image
	Call   model.Call
	Result model.Result
	Replay Replay
}

// Rules are a provider's demands on a history.
type Rules struct {
	// BindsReasoning is set where reasoning is valid only after the very prompt
	// that led to it.
	BindsReasoning bool
	// NumberedCalls is set where call ids must be functions.<name>:<n>.
	NumberedCalls bool
}

// Prepare shapes a request for this endpoint. A longer history gives a prompt
// that extends the shorter one's, which keeps the provider's cache warm.
func (e *Endpoint) Prepare(req model.Request, rules Rules) Prompt {
	p := preparer{
		Prompt: Prompt{System: req.System, Tools: portableTools(req.Tools)},
		origin: e.Origin(),
		ids:    newCallIDs(rules.NumberedCalls),
	}
	if rules.BindsReasoning {
		p.prefix = newPrefix(p.System, p.Tools)
	}
	for _, message := range req.Messages {
		if message.Role == model.Assistant {
			p.addAnswer(message)
		} else {
			p.addInput(message)
		}
	}
	p.giveTheFloor()
	p.digest = p.prefix.digest()
	return p.Prompt
}

type preparer struct {
	Prompt
	origin string
	ids    *callIDs
	prefix *prefix
}

func (p *preparer) addInput(message model.Message) {
	for _, part := range message.Parts {
		switch {
		case part.Kind == model.PartResult:
			result := *part.Result
			result.CallID = p.ids.of(result.CallID)
			if isBlank(result.Text) {
				result.Text = emptyResult
			}
			p.add(model.Tool, Part{Kind: part.Kind, Result: result})
		case part.Kind == model.PartImage:
			p.hasImages = true
			p.add(model.User, Part{Kind: part.Kind, Image: part.Image})
		case isText(part):
			p.add(model.User, Part{Kind: part.Kind, Text: part.Text})
		}
	}
}

func (p *preparer) addAnswer(message model.Message) {
	// Reasoning that led to nothing is refused, and so is an empty message.
	parts := message.Parts
	for len(parts) > 0 && !isOutput(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return
	}
	p.giveTheFloor()
	own, digest := message.Origin == p.origin, p.prefix.digest()
	for _, part := range parts {
		var replay Replay
		if own && part.Replay != nil && json.Unmarshal(part.Replay, &replay) != nil {
			replay = Replay{}
		}
		switch {
		case part.Kind == model.PartCall:
			call := model.Call{Tool: legalName(part.Call.Tool), Arguments: legalArguments(part.Call.Arguments)}
			call.ID = p.ids.assign(part.Call.ID, replay.CallID, call.Tool)
			p.add(model.Assistant, Part{Kind: part.Kind, Call: call, Replay: replay})
		case isText(part), part.Kind == model.PartReasoning && own && (!replay.sealed() || replay.Prefix == digest):
			p.add(model.Assistant, Part{Kind: part.Kind, Text: part.Text, Replay: replay})
		}
	}
}

// giveTheFloor makes sure that it is the model's turn to speak.
func (p *preparer) giveTheFloor() {
	if len(p.Turns) == 0 || p.Turns[len(p.Turns)-1].Role == model.Assistant {
		p.add(model.User, Part{Kind: model.PartText, Text: carryOn})
	}
}

func (p *preparer) add(role model.Role, part Part) {
	if len(p.Turns) == 0 || p.Turns[len(p.Turns)-1].Role != role {
		p.Turns = append(p.Turns, Turn{Role: role})
	}
	turn := &p.Turns[len(p.Turns)-1]
	turn.Parts = append(turn.Parts, part)
	p.prefix.add(role, part)
}

// Text joins the turn's text parts as paragraphs.
func (t Turn) Text() string {
	var texts []string
	for _, part := range t.Parts {
		if part.Kind == model.PartText {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// HasImages reports whether any part of the turn is an image.
func (t Turn) HasImages() bool {
	return slices.ContainsFunc(t.Parts, func(part Part) bool { return part.Kind == model.PartImage })
}

func isOutput(part model.Part) bool { return part.Kind == model.PartCall || isText(part) }
func isText(part model.Part) bool   { return part.Kind == model.PartText && !isBlank(part.Text) }
func isBlank(text string) bool      { return strings.TrimSpace(text) == "" }
