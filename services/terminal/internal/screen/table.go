package screen

import (
	"io"
	"os"
	"slices"
	"strings"
)

// Table writes rows of anyone's text. A terminal gets aligned columns under a header, with
// the last cut to fit. A program gets every cell whole, with tabs between them and no header.
func Table(out *os.File, header []string, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = OneLine(cell)
		}
	}
	var lines []string
	if IsTerminal(out) {
		Prepare(out)
		width, _ := Size(out)
		lines = align(slices.Insert(rows, 0, header), width)
		lines[0] = Faint.Apply(lines[0])
	} else {
		for _, row := range rows {
			lines = append(lines, strings.Join(row, "\t"))
		}
	}
	_, err := io.WriteString(out, strings.Join(append(lines, ""), "\n"))
	return err
}

func align(rows [][]string, width int) []string {
	const gap, shortestLast = 2, 24
	lines, last := make([]string, len(rows)), len(rows[0])-1
	for column := range last {
		widest := 0
		for _, row := range rows {
			widest = max(widest, Width(row[column]))
		}
		for i, row := range rows {
			lines[i] += row[column] + strings.Repeat(" ", widest-Width(row[column])+gap)
		}
		width -= widest + gap
	}
	for i, row := range rows {
		lines[i] = strings.TrimRight(lines[i]+Cut(row[last], max(width, shortestLast)), " ")
	}
	return lines
}
