package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"
)

// figure is one of a result's costs. Less is better.
type figure struct {
	title string
	of    func(result) int64
	text  func(result) string
}

func timeFigure(title string, of func(result) time.Duration) figure {
	return figure{title: title, of: func(r result) int64 { return int64(of(r)) }, text: func(r result) string { return milliseconds(of(r)) }}
}

var (
	cpuPerTurn  = timeFigure("CPU per turn", func(r result) time.Duration { return r.cpu.total() })
	firstToken  = timeFigure("First token", func(r result) time.Duration { return r.firstToken })
	timeToReady = timeFigure("Time to ready", func(r result) time.Duration { return r.ready })
	idleMemory  = figure{
		title: "Idle memory",
		of:    func(r result) int64 { return int64(r.idleMemory) },
		text:  func(r result) string { return mebibytes(r.idleMemory) },
	}
)

func writeResults(out io.Writer, results []result) {
	writeHeader(out, "Subject", cpuPerTurn.title, "Of it PostgreSQL", "Turns per second", firstToken.title, idleMemory.title, timeToReady.title)
	for _, r := range results {
		writeRow(out, r.name, cpuPerTurn.text(r), milliseconds(r.cpu.postgres), fmt.Sprintf("%.0f", r.turnsPerSecond),
			firstToken.text(r), idleMemory.text(r), timeToReady.text(r))
	}
	if r, measured := least(results, cpuPerTurn, is(asServices)); measured {
		fmt.Fprintf(out, "\n%s: %s of the CPU per turn is NATS's. The object store's %s is not in it.\n",
			r.name, milliseconds(r.cpu.bus), milliseconds(r.cpu.objectStore))
	}
}

// goal bounds a figure of one subject's by the best of some others'.
type goal struct {
	figure  figure
	subject subject
	limit   float64
	// bound is the limit and the others, in words.
	bound  string
	others func(subject) bool
}

var goals = []goal{
	{cpuPerTurn, onPostgres, 1.0 / 10, "1/10 of the best peer's", isPeer},
	{cpuPerTurn, onPostgres, 2, "2 × the floor's", is(theFloor)},
	{cpuPerTurn, asServices, 1.5, "1.5 × that of warren serve", is(onPostgres)},
	{firstToken, onPostgres, 1.0 / 5, "1/5 of the best peer's", isPeer},
	{idleMemory, onPostgres, 1.0 / 3, "1/3 of the best peer's", isPeer},
	{timeToReady, onPostgres, 1.0 / 3, "1/3 of the best peer's", isPeer},
}

func isPeer(s subject) bool { return s.kind == kindPeer }

func is(wanted subject) func(subject) bool {
	return func(s subject) bool { return s.key == wanted.key }
}

func writeGoals(out io.Writer, results []result) {
	writeHeader(out, "Figure", "Of", "Goal: at most", "Measured", "Result")
	for _, g := range goals {
		measured, outcome := g.judge(results)
		writeRow(out, g.figure.title, g.subject.name, g.bound, measured, outcome)
	}
}

func (g goal) judge(results []result) (measured, outcome string) {
	ours, haveOurs := least(results, g.figure, is(g.subject))
	theirs, haveTheirs := least(results, g.figure, g.others)
	if !haveOurs || !haveTheirs {
		return "", "not measured"
	}
	times := ratio(g.figure.of(ours), g.figure.of(theirs))
	return fmt.Sprintf("%.3f × %s (%s)", times, g.figure.text(theirs), theirs.name), verdict(times <= g.limit)
}

func least(results []result, f figure, among func(subject) bool) (best result, found bool) {
	results = slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !among(r.subject) })
	if len(results) == 0 {
		return best, false
	}
	return slices.MinFunc(results, func(a, b result) int { return cmp.Compare(f.of(a), f.of(b)) }), true
}
