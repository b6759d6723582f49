package screen

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// Screen is a terminal in raw mode. What is printed scrolls up for good, and under it are a few rows that are drawn anew each time.
type Screen struct {
	// Keys is closed when the terminal has gone.
	Keys <-chan Key

	in, out *os.File
	before  *term.State
	closed  chan struct{}
	// printed has yet to be written, and above is how many drawn rows are over the cursor.
	printed []string
	above   int
}

// IsTerminal reports whether a person is at the other end of a file.
func IsTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd()))
}

// Size returns a terminal's columns and rows, or the usual ones if it does not say.
func Size(file *os.File) (width, height int) {
	if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
		return width, height
	}
	return 80, 24
}

// Open takes over a terminal. A read of it can't be called off, so nothing else reads in afterwards.
func Open(in, out *os.File) (*Screen, error) {
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, fmt.Errorf("set the terminal up: %w", err)
	}
	Prepare(out)
	keys := make(chan Key, 256)
	s := &Screen{Keys: keys, in: in, out: out, before: before, closed: make(chan struct{})}
	go s.read(keys)
	s.write("\x1b[?2004h") // Pastes are to be marked.
	return s, nil
}

func (s *Screen) read(keys chan<- Key) {
	defer close(keys)
	board := keyboard{bufio.NewReaderSize(s.in, 64<<10)}
	for key, err := board.next(); err == nil; key, err = board.next() {
		select {
		case keys <- key:
		case <-s.closed:
			return
		}
	}
}

// Close removes what is drawn, and leaves the terminal as it was.
func (s *Screen) Close() {
	close(s.closed)
	s.write(s.flush() + "\x1b[?2004l")
	_ = term.Restore(int(s.in.Fd()), s.before) // It fails only if the terminal has gone.
}

// Print adds blocks for good, which show with the next Draw. It returns how many rows they take.
func (s *Screen) Print(blocks ...Block) int {
	rows := s.layOut(blocks)
	s.printed = append(s.printed, rows...)
	return len(rows)
}

// PrintWhole is Print for a line of Warren's own that the terminal is to wrap, so that it can be copied in one piece.
func (s *Screen) PrintWhole(line string) {
	s.printed = append(s.printed, OneLine(line))
}

// Height is the number of rows in the window.
func (s *Screen) Height() int {
	_, height := Size(s.out)
	return height
}

// Draw replaces the last drawing with blocks and an editor under them. If there is no room, the first rows are left out.
func (s *Screen) Draw(blocks []Block, editor *Editor) {
	height := s.Height()
	typed, row, column := editor.view(s.width(), max(1, height/2))
	rows := s.layOut(blocks)
	rows = rows[max(0, len(rows)+len(typed)-height):]
	frame := s.flush() + strings.Join(append(rows, typed...), "\r\n") + "\r" + cursor(len(typed)-1-row, 'A') + cursor(column, 'C')
	s.above = len(rows) + row
	s.write(frame)
}

// ErrInterrupted is from a question that got Ctrl-C or Ctrl-D for an answer.
var ErrInterrupted = errors.New("interrupted")

// Ask prints a question of Warren's own, and reads a line.
func (s *Screen) Ask(ctx context.Context, question string, secret bool) (string, error) {
	editor := Editor{Margin: Mark(question, Bold), Secret: secret}
	for {
		s.Draw(nil, &editor)
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case key, open := <-s.Keys:
			switch {
			case !open, key.Action == Interrupt, key.Action == EndOfInput && editor.Text() == "":
				return "", ErrInterrupted
			case key.Action == Submit, key == newline:
				rows, _, _ := editor.view(s.width(), s.Height())
				s.printed = append(s.printed, rows...)
				return strings.TrimRight(editor.Text(), "\n"), nil
			}
			editor.Press(key)
		}
	}
}

// width leaves the last column free, since terminals differ on what follows a row that is full.
func (s *Screen) width() int {
	width, _ := Size(s.out)
	return width - 1
}

func (s *Screen) layOut(blocks []Block) (rows []string) {
	width := s.width()
	for _, block := range blocks {
		rows = append(rows, block.rows(width)...)
	}
	return rows
}

// flush returns what erases the drawing and writes the printed rows in its place.
func (s *Screen) flush() string {
	// Erasing from the second column keeps tmux from taking this for a cleared screen, and saving that to its history.
	frame := "\r" + cursor(s.above, 'A') + " \x1b[J\r" + strings.Join(append(s.printed, ""), "\r\n")
	s.printed, s.above = nil, 0
	return frame
}

func (s *Screen) write(frame string) {
	_, _ = s.out.WriteString(frame) // A terminal that has gone also ends the keys.
}

func cursor(steps int, direction rune) string {
	if steps == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", steps, direction)
}
