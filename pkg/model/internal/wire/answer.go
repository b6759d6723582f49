package wire

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"

	"warren/pkg/model"
)

const (
	maxAnswerBytes = 8 << 20
	maxBlocks      = 1024
)

var errTooLong = errors.New("answer too long")

// Block is a part of the answer that is still arriving.
type Block struct {
	// Tool is the name in a call.
	Tool   string
	Replay Replay

	kind   model.PartKind
	callID string
	text   strings.Builder
}

// Text is the block's text, reasoning or arguments so far.
func (b *Block) Text() string { return b.text.String() }

// Open starts a block of text or reasoning at the end of the answer.
func (x *Exchange) Open(kind model.PartKind) *Block {
	block := &Block{kind: kind}
	if len(x.blocks) == maxBlocks {
		x.Count(maxAnswerBytes + 1)
		return block
	}
	x.blocks = append(x.blocks, block)
	return block
}

// OpenFirst starts a block at the front of the answer, for a format in which
// the order of arrival means nothing.
func (x *Exchange) OpenFirst(kind model.PartKind) *Block {
	block := x.Open(kind)
	copy(x.blocks[1:], x.blocks)
	x.blocks[0] = block
	return block
}

// OpenCall starts a call, and announces it.
func (x *Exchange) OpenCall(providerID, tool string) *Block {
	block := x.Open(model.PartCall)
	block.callID, block.Tool, block.Replay.CallID = "call_"+rand.Text(), tool, providerID
	if x.Count(len(providerID) + len(tool)) {
		x.emit(model.Delta{Kind: model.DeltaCall, CallID: block.callID, Tool: tool})
	}
	return block
}

// Append continues a block, and shows the addition.
func (x *Exchange) Append(block *Block, text string) {
	if text == "" || !x.Count(len(text)) {
		return
	}
	block.text.WriteString(text)
	delta := model.Delta{Kind: model.DeltaText, Text: text}
	switch block.kind {
	case model.PartReasoning:
		delta.Kind = model.DeltaReasoning
	case model.PartCall:
		delta.Kind, delta.CallID, delta.Tool = model.DeltaCall, block.callID, block.Tool
	default:
	}
	x.emit(delta)
}

// Count notes that n bytes of output arrived, and reports whether the answer is
// still within its limit. Past it, the exchange is over.
func (x *Exchange) Count(n int) bool {
	if x.size += n; x.size > maxAnswerBytes {
		x.cancel(errTooLong)
		return false
	}
	if n > 0 && !x.finished {
		x.patience = x.endpoint.Timeouts.Idle
		x.watchdog.Reset(x.patience)
	}
	return true
}

// WindowFilled is the outcome of an answer that ran into the context window.
func (x *Exchange) WindowFilled() (model.Stop, error) {
	if x.size == 0 {
		return "", x.endpoint.Errorf(model.Overflow, "has no room in the context window for an answer")
	}
	return model.StopLength, nil
}

func (x *Exchange) reply(stop model.Stop, usage model.Usage) model.Reply {
	message := model.Message{Role: model.Assistant, Origin: x.endpoint.Origin()}
	for _, block := range x.blocks {
		if part, ok := x.part(block, stop); ok {
			message.Parts = append(message.Parts, part)
		}
	}
	return model.Reply{Message: message, Stop: stop, Usage: usage, Profile: x.endpoint.Profile}
}

func (x *Exchange) part(block *Block, stop model.Stop) (model.Part, bool) {
	part := model.Part{Kind: block.kind, Text: block.Text()}
	switch {
	case block.kind == model.PartCall:
		part.Call = &model.Call{ID: block.callID, Tool: block.Tool, Arguments: part.Text}
		part.Text = ""
		// Only a clean finish shows that no arguments were on their way.
		if stop == model.StopDone && strings.TrimSpace(part.Call.Arguments) == "" {
			part.Call.Arguments = "{}"
		}
	case block.kind == model.PartReasoning && block.Replay.sealed():
		block.Replay.Prefix = x.prompt.digest
	case part.Text == "":
		return model.Part{}, false
	}
	if block.Replay != (Replay{}) {
		part.Replay, _ = json.Marshal(block.Replay) //nolint:errchkjson // It holds only strings.
	}
	return part, true
}
