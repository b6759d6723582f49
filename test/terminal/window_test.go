package terminal

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/creack/pty"
	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"

	"warren/test/warrentest"
)

const columns, rows = 100, 30

// allowed is every sequence that Warren itself has a use for.
var allowed = regexp.MustCompile(`^\x1b\[(\?2004[hl]|J|\d+[ACm])`)

// window is a terminal with a command in it. It knows only what is allowed, and its test fails on anything else.
type window struct {
	t       *testing.T
	pty     *os.File
	command *exec.Cmd
	cooked  *term.State
	closed  chan struct{}

	mu      sync.Mutex
	changed chan struct{}
	// cells has every row that there has been. The second half of a wide character is empty.
	cells       [][]string
	row, column int
	unread      string
	styled      bool
	faults      []string
}

func (p *person) open(args ...string) *window {
	t := p.t
	t.Helper()
	// Each wait has a deadline of its own, so a long scene on a slow machine is not cut off.
	w := &window{t: t, command: p.command(t.Context(), args), closed: make(chan struct{}), changed: make(chan struct{}), cells: [][]string{nil}}
	master, device, err := pty.Open()
	require.NoError(t, err)
	defer device.Close()
	require.NoError(t, pty.Setsize(master, &pty.Winsize{Cols: columns, Rows: rows}))
	w.pty, w.command.Stdin, w.command.Stdout, w.command.Stderr = master, device, device, device
	w.cooked, err = term.GetState(int(master.Fd()))
	require.NoError(t, err)
	w.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, w.command.Start())
	go func() {
		defer close(w.closed)
		buffer := make([]byte, 64<<10)
		for n, err := w.pty.Read(buffer); err == nil; n, err = w.pty.Read(buffer) {
			w.write(string(buffer[:n]))
		}
		_ = w.command.Wait() // exits has the code.
	}()
	t.Cleanup(func() {
		<-w.closed // The command ends with its test's context.
		w.pty.Close()
		require.Empty(t, w.faults, w.text())
		require.NotRegexp(t, "DATA RACE|panic", w.text())
		if t.Failed() || testing.Verbose() {
			t.Log("the window showed:\n" + w.text())
		}
	})
	return w
}

func (w *window) write(output string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.unread += output; w.unread != ""; {
		size := w.obey(w.unread)
		if size == 0 {
			break
		}
		w.unread = w.unread[size:]
	}
	close(w.changed)
	w.changed = make(chan struct{})
}

// obey returns how much it has used, which is nothing if the rest has yet to come.
func (w *window) obey(output string) int {
	r, size := utf8.DecodeRuneInString(output)
	switch match := allowed.FindStringSubmatch(output[:min(len(output), 16)]); {
	case match != nil:
		w.sequence(match[1])
		return len(match[0])
	case !utf8.FullRuneInString(output), r == '\x1b' && len(output) < len("\x1b[?2004h") && !strings.ContainsFunc(output, unicode.IsLetter):
		return 0
	case r == '\r':
		w.column = 0
	case r == '\n':
		w.down()
	case r == '\t':
		w.column += 8 - w.column%8
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		w.faults = append(w.faults, fmt.Sprintf("%.20q reached the terminal", output))
	default:
		w.put(string(r))
	}
	return size
}

func (w *window) sequence(code string) {
	steps, _ := strconv.Atoi(code[:len(code)-1])
	switch code[len(code)-1] {
	case 'A':
		if w.row -= steps; w.row < max(0, len(w.cells)-rows) {
			w.faults, w.row = append(w.faults, "the cursor was sent above the window"), max(0, len(w.cells)-rows)
		}
	case 'C':
		w.column += steps
	case 'J':
		w.cells = w.cells[:w.row+1]
		w.cells[w.row] = w.cells[w.row][:min(w.column, len(w.cells[w.row]))]
	case 'm':
		w.styled = true
	}
}

func (w *window) down() {
	if w.row++; w.row == len(w.cells) {
		w.cells = append(w.cells, nil)
	}
}

func (w *window) put(character string) {
	width := max(1, uniseg.StringWidth(character))
	if w.column+width > columns {
		w.column = 0
		w.down()
	}
	for len(w.cells[w.row]) < w.column+width {
		w.cells[w.row] = append(w.cells[w.row], " ")
	}
	copy(w.cells[w.row][w.column:w.column+width], []string{character, ""})
	w.column += width
}

// text is all that a person could scroll through, with ‸ for the cursor.
func (w *window) text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var lines []string
	for i, cells := range w.cells {
		line := strings.Join(cells, "")
		if at := min(w.column, len(cells)); i == w.row {
			line = strings.Join(cells[:at], "") + "‸" + strings.Join(cells[at:], "")
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n")
}

// shows waits until the window matches.
func (w *window) shows(pattern string) {
	w.t.Helper()
	expression, late := regexp.MustCompile("(?m)"+pattern), warrentest.Context(w.t).Done()
	for ended := false; ; {
		w.mu.Lock()
		changed := w.changed
		w.mu.Unlock()
		if expression.MatchString(w.text()) {
			return
		}
		require.False(w.t, ended, "it never showed %s", pattern)
		select {
		case <-changed:
		case <-w.closed:
			ended = true
		case <-late:
			ended = true
		}
	}
}

func (w *window) types(keys ...string) {
	w.t.Helper()
	_, err := w.pty.WriteString(strings.Join(keys, ""))
	require.NoError(w.t, err)
}

// says waits for the agent to be idle, and sends a line.
func (w *window) says(line string) {
	w.t.Helper()
	w.idle()
	w.types(line, "\r")
}

func (w *window) idle() {
	w.t.Helper()
	w.shows(`\n\n(\+ .*\n)*› ‸\z`)
}

// answers waits for a question that matches, and answers it.
func (w *window) answers(question, answer string) {
	w.t.Helper()
	w.shows(`^┃ ` + question + `\n(┃ .*\n)+┗ ‸\z`)
	w.types(answer, "\r")
}

// exits waits for the end, after which the terminal must be as a shell expects it.
func (w *window) exits(code int) string {
	w.t.Helper()
	warrentest.Await(w.t, "the command's end", w.closed)
	require.Equal(w.t, code, w.command.ProcessState.ExitCode())
	left, err := term.GetState(int(w.pty.Fd()))
	require.NoError(w.t, err)
	require.Equal(w.t, w.cooked, left, "the terminal was left in raw mode")
	return w.text()
}
