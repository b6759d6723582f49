package host

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"warren/pkg/sandbox"
)

// maxPreview bounds what a runner keeps of a command's output for watchers who join late.
const maxPreview = 256 << 10

// output keeps the start and the end of what a process prints.
type output struct {
	mu         sync.Mutex
	head, tail []byte
	skipped    int
	// preview, unless nil, is shown the first of it. partial is a character that has yet to be finished.
	preview   func(string)
	previewed int
	partial   []byte
}

func (o *output) Write(printed []byte) (int, error) {
	const half = sandbox.MaxOutput / 2
	o.mu.Lock()
	defer o.mu.Unlock()
	o.show(printed)
	fits := min(len(printed), half-len(o.head))
	o.head, o.tail = append(o.head, printed[:fits]...), append(o.tail, printed[fits:]...)
	if excess := len(o.tail) - half; excess > 0 {
		o.tail, o.skipped = o.tail[excess:], o.skipped+excess
	}
	return len(printed), nil
}

func (o *output) show(printed []byte) {
	if o.preview == nil || o.previewed > maxPreview {
		return
	}
	o.partial = append(o.partial, printed...)
	whole := len(o.partial)
	for i := max(0, whole-utf8.UTFMax+1); i < whole; i++ {
		if !utf8.FullRune(o.partial[i:]) {
			whole = i
		}
	}
	o.preview(readable(o.partial[:whole]))
	o.partial, o.previewed = o.partial[whole:], o.previewed+whole
}

// take returns what has been printed since the last call, and ends the preview.
func (o *output) take() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.skipped > 0 {
		o.head = fmt.Appendf(o.head, "\n[%d bytes are left out here. To see them, send the output to a file.]\n", o.skipped)
	}
	text := readable(append(o.head, o.tail...))
	o.head, o.tail, o.skipped, o.preview = nil, nil, 0, nil
	return strings.TrimRight(text, "\n")
}

func readable(printed []byte) string {
	return strings.ReplaceAll(strings.ToValidUTF8(string(printed), "\uFFFD"), "\x00", "\uFFFD")
}
