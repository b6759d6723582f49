package screen

import (
	"bufio"
	"bytes"
	"strings"
	"unicode"
)

// maxPasteSize is well above the largest message, so a paste that was cut is never sent.
const maxPasteSize = 4 << 20

// Action is what a key asks for.
type Action int

// The actions. The zero one is that of any key that has no other.
const (
	Nothing Action = iota
	Insert
	Submit
	Interrupt
	// EndOfInput is Ctrl-D, which also deletes.
	EndOfInput
	left
	right
	up
	down
	wordLeft
	wordRight
	lineStart
	lineEnd
	eraseLeft
	eraseRight
	eraseWord
	eraseToStart
	eraseToEnd
)

// Key is one press, or one paste.
type Key struct {
	Action Action
	// Text is for Insert.
	Text string
}

var newline = Key{Action: Insert, Text: "\n"}

// bindings are those of readline, in the spellings of common terminals.
var bindings = map[string]Action{
	"\x03": Interrupt, "\x04": EndOfInput,
	"\x02": left, "\x1b[D": left, "\x1bOD": left,
	"\x06": right, "\x1b[C": right, "\x1bOC": right,
	"\x10": up, "\x1b[A": up, "\x1bOA": up,
	"\x0e": down, "\x1b[B": down, "\x1bOB": down,
	"\x1bb": wordLeft, "\x1b[1;5D": wordLeft, "\x1b[1;3D": wordLeft,
	"\x1bf": wordRight, "\x1b[1;5C": wordRight, "\x1b[1;3C": wordRight,
	"\x01": lineStart, "\x1b[H": lineStart, "\x1bOH": lineStart, "\x1b[1~": lineStart, "\x1b[7~": lineStart,
	"\x05": lineEnd, "\x1b[F": lineEnd, "\x1bOF": lineEnd, "\x1b[4~": lineEnd, "\x1b[8~": lineEnd,
	"\x7f": eraseLeft, "\x08": eraseLeft, "\x1b[3~": eraseRight,
	"\x17": eraseWord, "\x1b\x7f": eraseWord, "\x15": eraseToStart, "\x0b": eraseToEnd,
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// keyboard decodes what a terminal in raw mode sends, for the few keys that an [Editor] has a use for.
// The decoders of line editors are private to them.
type keyboard struct{ *bufio.Reader }

func (k keyboard) next() (Key, error) {
	r, _, err := k.ReadRune()
	switch {
	case err != nil:
		return Key{}, err
	case r == '\r':
		return k.enter(), nil
	case r == '\x1b':
		return k.sequence()
	case r == '\n', r == '\t', !unicode.IsControl(r):
		return Key{Action: Insert, Text: string(r)}, nil
	}
	return Key{Action: bindings[string(r)]}, nil
}

// enter takes a line end that arrives together with more text for a paste, in a terminal that does not mark those.
func (k keyboard) enter() Key {
	waiting, _ := k.Peek(k.Buffered()) // It is there, so there is no error.
	if bytes.HasPrefix(waiting, []byte("\n")) {
		_, _ = k.Discard(1)
		waiting = waiting[1:]
	}
	if len(waiting) > 0 && (waiting[0] >= ' ' || waiting[0] == '\r' || waiting[0] == '\t') {
		return newline
	}
	return Key{Action: Submit}
}

func (k keyboard) sequence() (Key, error) {
	kind, err := k.ReadByte()
	sequence := []byte{'\x1b', kind}
	switch {
	case err != nil:
		return Key{}, err
	case kind == '\r':
		return newline, nil
	case kind == '[', kind == 'O':
		for last := byte(0); last < '@' && len(sequence) < 32; sequence = append(sequence, last) {
			if last, err = k.ReadByte(); err != nil {
				return Key{}, err
			}
		}
	case bindings[string(sequence)] == Nothing:
		return Key{}, k.UnreadByte() // Esc was pressed by itself, and this is the next key.
	}
	if string(sequence) == "\x1b[200~" {
		return k.paste()
	}
	return Key{Action: bindings[string(sequence)]}, nil
}

func (k keyboard) paste() (Key, error) {
	const end = "\x1b[201~"
	var pasted []byte
	for {
		next, err := k.Peek(len(end))
		if err != nil {
			return Key{}, err
		}
		if string(next) == end {
			_, err := k.Discard(len(end))
			return Key{Action: Insert, Text: lineEnds.Replace(strings.ToValidUTF8(string(pasted), "\ufffd"))}, err
		}
		if b, _ := k.ReadByte(); len(pasted) < maxPasteSize { // Peek has seen it.
			pasted = append(pasted, b)
		}
	}
}
