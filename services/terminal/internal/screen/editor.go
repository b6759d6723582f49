package screen

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Editor is the text that someone is typing. It is no library's, because it must stay under an answer
// as that grows, and give way to a question without losing its text, whereas a readline holds the
// terminal until it has a line. The one in x/term also takes every character for one column and stops
// at 4,096 of them, and a whole framework such as Bubble Tea would be linked into every server.
type Editor struct {
	Margin Margin
	// Secret shows nothing of the text.
	Secret bool

	// The cursor is between these two.
	before, after string
	// older and newer are what the up and the down key lead to, the nearest last.
	older, newer []string
	history      []string
}

// Text returns what has been typed.
func (e *Editor) Text() string {
	return e.before + e.after
}

// Set replaces the text, and puts the cursor at its end.
func (e *Editor) Set(text string) {
	e.before, e.after = text, ""
}

// Take empties the editor, and returns its text, which the up key brings back.
func (e *Editor) Take() string {
	text := e.Text()
	if text != "" {
		e.history = append(e.history, text)
	}
	e.older, e.newer = append([]string(nil), e.history...), nil
	e.Set("")
	return text
}

// Press edits the text.
func (e *Editor) Press(key Key) {
	switch key.Action {
	case Insert:
		e.before += key.Text
	case left:
		e.move(-lastCharacter(e.before))
	case right:
		e.move(firstCharacter(e.after))
	case wordLeft:
		e.move(-lastWord(e.before))
	case wordRight:
		e.move(len(e.after) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.after, betweenWords), inWord)))
	case lineStart:
		e.move(-lastLine(e.before))
	case lineEnd:
		e.move(firstLine(e.after))
	case up:
		e.up()
	case down:
		e.down()
	case eraseLeft:
		e.before = e.before[:len(e.before)-lastCharacter(e.before)]
	case eraseWord:
		e.before = e.before[:len(e.before)-lastWord(e.before)]
	case eraseToStart:
		e.before = e.before[:len(e.before)-lastLine(e.before)]
	case eraseRight, EndOfInput:
		e.after = e.after[firstCharacter(e.after):]
	case eraseToEnd:
		e.after = e.after[firstLine(e.after):]
	default:
	}
}

// Continue starts a new line in the place of a backslash that ends the text, and reports whether there was one.
func (e *Editor) Continue() bool {
	continued := e.after == "" && strings.HasSuffix(e.before, `\`)
	if continued {
		e.before = e.before[:len(e.before)-1] + "\n"
	}
	return continued
}

func (e *Editor) move(bytes int) {
	text, at := e.Text(), len(e.before)+bytes
	e.before, e.after = text[:at], text[at:]
}

func (e *Editor) up() {
	if line := lastLine(e.before); line < len(e.before) {
		column := e.column()
		e.move(-line - 1)
		e.move(-lastLine(e.before))
		e.advance(column)
	} else {
		e.recall(&e.older, &e.newer)
	}
}

func (e *Editor) down() {
	if line := firstLine(e.after); line < len(e.after) {
		column := e.column()
		e.move(line + 1)
		e.advance(column)
	} else {
		e.recall(&e.newer, &e.older)
	}
}

func (e *Editor) column() int {
	return Width(e.before[len(e.before)-lastLine(e.before):])
}

// advance goes from the start of a line to a column, or to its end.
func (e *Editor) advance(column int) {
	line := e.after[:firstLine(e.after)]
	rest := line
	for columns := 0; rest != "" && column > 0; column -= columns {
		_, rest, columns, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
	}
	e.move(len(line) - len(rest))
}

func (e *Editor) recall(from, to *[]string) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.Text())
		e.Set((*from)[last])
		*from = (*from)[:last]
	}
}

// nearby is how much is laid out on each side of the cursor, which keeps typing after a large paste quick.
const nearby = 8 << 10

// view returns the rows around the cursor, and where in them that is.
func (e *Editor) view(width, most int) (rows []string, row, column int) {
	before, after := e.before[max(0, len(e.before)-nearby):], e.after[:min(len(e.after), nearby)]
	if e.Secret {
		before, after = "", ""
	}
	indent := Width(e.Margin.First)
	width = max(width-indent, narrowest)
	upToCursor := wrap(Clean(before), width, false)
	rows, row = wrap(Clean(before)+Clean(after), width, false), len(upToCursor)-1
	margin := e.Margin.First
	for i := range rows {
		rows[i], margin = e.Margin.Style.Apply(margin)+rows[i], e.Margin.Rest
	}
	first := max(0, min(row-most/2, len(rows)-most))
	return rows[first:min(len(rows), first+most)], row - first, indent + Width(upToCursor[row])
}

// These measure in bytes. A character is what a reader takes for one, such as a letter with its accents.

func firstCharacter(text string) int {
	character, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return len(character)
}

func lastCharacter(text string) (size int) {
	for text = text[max(0, len(text)-nearby):]; text != ""; text = text[size:] {
		size = firstCharacter(text)
	}
	return size
}

func lastWord(text string) int {
	return len(text) - len(strings.TrimRightFunc(strings.TrimRightFunc(text, betweenWords), inWord))
}

func firstLine(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func lastLine(text string) int {
	return len(text) - strings.LastIndexByte(text, '\n') - 1
}

func betweenWords(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }

func inWord(r rune) bool { return !betweenWords(r) }
