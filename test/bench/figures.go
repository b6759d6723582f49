package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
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
