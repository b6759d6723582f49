package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func ratio[T ~int | ~int64](a, b T) float64 { return float64(a) / float64(b) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", 1000*d.Seconds()) }

func mebibytes(bytes int) string { return fmt.Sprintf("%d MiB", bytes>>20) }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

// writeHeader starts a Markdown table.
func writeHeader(out io.Writer, titles ...string) {
	writeRow(out, titles...)
	fmt.Fprintln(out, strings.Repeat("|---", len(titles))+"|")
}

func writeRow(out io.Writer, cells ...string) {
	fmt.Fprintln(out, "|", strings.Join(cells, " | "), "|")
}

// writeGoalHeader starts a table for [writeGoal].
func writeGoalHeader(out io.Writer) {
	writeHeader(out, "Figure", "Goal", "Measured", "Outcome")
}

func writeGoal(out io.Writer, figure, goal, measured string, met bool) {
	writeRow(out, figure, goal, measured, verdict(met))
}

// writeTimeGoal holds one time to a multiple of another.
func writeTimeGoal(out io.Writer, figure string, most float64, measured, against time.Duration) {
	times := ratio(measured, against)
	writeGoal(out, figure, fmt.Sprintf("at most %g×", most), fmt.Sprintf("%.2f× (%s, %s)", times, milliseconds(measured), milliseconds(against)), times <= most)
}
