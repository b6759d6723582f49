package screen

import (
	"os"
	"strings"

	"github.com/rivo/uniseg"
)

// Style is how text looks. Nothing is said by a style alone, since there may be none.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Apply styles text that is clean, unless NO_COLOR is set.
func (s Style) Apply(text string) string {
	if s == Plain || text == "" || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Margin is what Warren puts at the start of a block's rows. Others' text is always
// wrapped to the right of one, so it can't pass for a line of Warren's own.
type Margin struct {
	// First and Rest are equally wide.
	First, Rest string
	Style       Style
}

// Indent is a margin of nothing but room.
var Indent = Margin{First: "  ", Rest: "  "}

// Mark is a margin with a sign on its first row.
func Mark(sign string, style Style) Margin {
	return Margin{First: sign + " ", Rest: strings.Repeat(" ", Width(sign)+1), Style: style}
}

// Block is text from anyone, and how to show it. The zero one is an empty row.
type Block struct {
	Margin Margin
	Style  Style
	Text   string
	// Exact shows every character, also those that are invisible and the spaces where a row ends.
	Exact bool
	// Brief cuts the text to one row.
	Brief bool
}

// narrowest keeps wrapping finite in a window that is narrower than a margin.
const narrowest = 4

func (b Block) rows(width int) (rows []string) {
	width = max(width-Width(b.Margin.First), narrowest)
	switch {
	case b.Brief:
		rows = []string{Cut(OneLine(strings.Join(strings.Fields(b.Text), " ")), width)}
	case b.Exact:
		rows = wrap(exact(b.Text), width, false)
	default:
		rows = wrap(Clean(b.Text), width, true)
	}
	margin := b.Margin.First
	for i, row := range rows {
		rows[i], margin = b.Margin.Style.Apply(margin)+b.Style.Apply(row), b.Margin.Rest
	}
	return rows
}

// wrap returns at least one row. With words it breaks where the language allows, and otherwise anywhere.
func wrap(text string, width int, words bool) (rows []string) {
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\t", "    "), "\n") {
		// The row is line[start:at], and may end at gap. Each has the columns used up to it.
		var start, at, used, gap, usedAtGap int
		for rest, state := line, -1; rest != ""; {
			var cluster string
			var facts int
			cluster, rest, facts, state = uniseg.StepString(rest, state)
			columns := facts >> uniseg.ShiftWidth
			if used+columns > width && gap > start && cluster != " " {
				rows, start, used = append(rows, strings.TrimRight(line[start:gap], " ")), gap, used-usedAtGap
			}
			if used+columns > width {
				if rows, start, used = append(rows, line[start:at]), at, 0; words && cluster == " " {
					start, columns = at+1, 0
				}
			}
			at, used = at+len(cluster), used+columns
			if words && facts&uniseg.MaskLine != uniseg.LineDontBreak {
				gap, usedAtGap = at, used
			}
		}
		rows = append(rows, line[start:])
	}
	return rows
}

// Width is how many columns clean text takes.
func Width(text string) int {
	return uniseg.StringWidth(text)
}

// Cut shortens a clean line to a width, and shows that it has.
func Cut(line string, width int) string {
	fits := 0
	for rest, used, state := line, 0, -1; rest != ""; {
		var columns int
		_, rest, columns, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if used += columns; used > width {
			return line[:fits] + "…"
		} else if used < width {
			fits = len(line) - len(rest)
		}
	}
	return line
}
