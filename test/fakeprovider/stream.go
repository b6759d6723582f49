package fakeprovider

import (
	"encoding/json"
	"io"
	"net/http"
)

type object = map[string]any

// frame is an event, ready to send.
type frame struct {
	text string
	// piece is set on what [Reply.After] counts, and terminal on what ends an answer.
	piece, terminal bool
}

func encode(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

// named is an event that has its type both as its name and in its data.
func named(kind string, data object) string {
	data["type"] = kind
	return "event: " + kind + "\ndata: " + encode(data) + "\n\n"
}

func (t *turn) send(text string) { t.frames = append(t.frames, frame{text: text}) }
func (t *turn) sendTerminal(text string) {
	t.frames = append(t.frames, frame{text: text, terminal: true})
}

func (t *turn) sendPiece(text string) {
	if t.has(Noise) {
		t.send(t.ping())
		t.send(named("novelty", object{"delta": object{"unheard": []int{1}}}))
	}
	t.frames = append(t.frames, frame{text: text, piece: true})
}

func (t *turn) ping() string {
	if t.Format == Messages {
		return named("ping", object{})
	}
	return ": keep-alive\n\n"
}

// sendCalls orders the events of the calls: one call after another, or in turns.
func (t *turn) sendCalls(start func(i int), piece func(i int, text string), end func(i int)) {
	if !t.has(Interleaved) {
		for i, call := range t.reply.Calls {
			start(i)
			for _, text := range call.Pieces {
				piece(i, text)
			}
			end(i)
		}
		return
	}
	longest := 0
	for i, call := range t.reply.Calls {
		start(i)
		longest = max(longest, len(call.Pieces))
	}
	for n := range longest {
		for i, call := range t.reply.Calls {
			if n < len(call.Pieces) {
				piece(i, call.Pieces[n])
			}
		}
	}
	for i := range t.reply.Calls {
		end(i)
	}
}

func (t *turn) firstIndex() int {
	if t.has(IndexFromOne) {
		return 1
	}
	return 0
}

func (t *turn) play(w http.ResponseWriter, r *http.Request) {
	reply, httpError := t.reply, t.reply.Error != nil && !t.reply.Error.InStream
	if reply.After == BeforeHeaders || httpError {
		if !reply.Hold.wait(r.Context(), func() {}) {
			return
		}
		if reply.Cut != "" {
			panic(http.ErrAbortHandler)
		}
		reply.Hold = nil
	}
	if httpError {
		worded := reply.Error.worded(vendors[t.dialect])
		worded.write(w, t.Format)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	t.write(w, "")
	at := t.interruption()
	t.writeFrames(w, t.frames[:at])
	if !reply.Hold.wait(r.Context(), func() { t.write(w, t.ping()) }) {
		return
	}
	switch {
	case reply.Cut == CutReset:
		panic(http.ErrAbortHandler)
	case reply.Cut != "":
	case reply.Error != nil:
		worded := reply.Error.worded(vendors[t.dialect])
		t.write(w, worded.event(t.Format))
	default:
		t.writeFrames(w, t.frames[at:])
	}
}

// interruption is the number of frames that go out before a hold, cut or error.
func (t *turn) interruption() int {
	pieces := 0
	for i, frame := range t.frames {
		if frame.terminal || pieces >= t.reply.After {
			return i
		}
		if frame.piece {
			pieces++
		}
	}
	return len(t.frames)
}

func (t *turn) writeFrames(w http.ResponseWriter, frames []frame) {
	trickle := t.has(Trickle)
	for _, frame := range frames {
		if !trickle {
			t.write(w, frame.text)
			continue
		}
		for i := range len(frame.text) {
			t.write(w, frame.text[i:i+1])
		}
	}
}

// write ignores errors: a client is free to go away.
func (t *turn) write(w http.ResponseWriter, text string) {
	_, _ = io.WriteString(w, text) //nolint:gosec // A test's own script.
	_ = http.NewResponseController(w).Flush()
}
