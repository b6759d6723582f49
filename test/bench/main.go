// Command bench measures what Warren costs, beside its peers and a floor.
// docs/benchmark.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"

	"warren/test/fakeprovider"
)

// part is one measurement. It writes its figures to out as Markdown, and fails on any wrong result.
type part struct {
	key, title string
	measure    func(ctx context.Context, o options, out io.Writer) error
}

// parts run in this order. The short form runs them all.
var parts = []part{
	{"turn", "The standard turn", measureTurns},
	{"large", "In a large workspace", measureLarge},
	{"execute", "A warm command", measureExecute},
	{"streams", "Many streams at once", measureStreams},
	{"live", "Live text", measureLiveText},
	{"long", "In a long conversation", measureLong},
	{"crowd", "In a large installation", measureCrowd},
	{"copies", "Publishing and forking", measureCopies},
	{"runners", "More runners", measureRunners},
	{"flood", "Beside a flood", measureFlood},
	{"soak", "Under lasting load", measureSoak},
}

// options are passed by value, so a part may change its copy before it starts a subject.
type options struct {
	parts    []part
	subjects []subject
	// short is for showing that the benchmark works. Its figures mean nothing.
	short        bool
	turns, users int
	// chart is the file that the standard turn is drawn in.
	chart string

	warren string
	// warrenEnv has further settings for each of Warren's processes.
	warrenEnv []string
	// runners is how many the separate services have.
	runners int
	// modelURL is a fake that plays the standard turn.
	modelURL string

	postgres string
	// postgresPID is the server whose CPU time counts towards the subjects that use it.
	postgresPID int
}

// size picks one of a part's sizes.
func (o options) size(full, short int) int {
	if o.short {
		return short
	}
	return full
}

// with returns options that give Warren further settings.
func (o options) with(settings ...string) options {
	o.warrenEnv = slices.Concat(o.warrenEnv, settings)
	return o
}

// serveIfAsked does not return in a copy of this program that was started to be a server.
func serveIfAsked() {
	switch {
	case os.Getenv(floorVariable) != "":
		exit(serveFloor())
	case os.Getenv(drawlVariable) != "":
		exit(serveDrawl())
	}
}

func main() {
	serveIfAsked()
	o := options{parts: parts, subjects: subjects, runners: 1, postgres: os.Getenv("WARREN_TEST_POSTGRES")}
	choiceFlag("parts", &o.parts, func(p part) string { return p.key })
	choiceFlag("subjects", &o.subjects, func(s subject) string { return s.key })
	flag.BoolVar(&o.short, "short", false, "make every size tiny but -turns and -users, to show that it works")
	flag.IntVar(&o.turns, "turns", 2000, "standard turns to measure under load, for each subject")
	flag.IntVar(&o.users, "users", 16, "users who take them at once")
	flag.StringVar(&o.warren, "warren", "bin/warren", "the binary to measure")
	flag.StringVar(&o.chart, "chart", "bin/bench.svg", "where to draw the standard turn's figures")
	flag.Func("env", "a further setting for Warren, as `NAME=VALUE`; may be repeated", func(setting string) error {
		o.warrenEnv = append(o.warrenEnv, setting)
		return nil
	})
	flag.Parse()
	if o.users < 1 || o.turns < o.users {
		exit(errors.New("-users must be at least 1, and -turns at least -users"))
	}
	var err error
	if o.postgresPID, err = strconv.Atoi(os.Getenv("WARREN_TEST_POSTGRES_PID")); err != nil {
		exit(errors.New("this needs a PostgreSQL of its own, whose CPU time it can read: use `make bench`"))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err = run(ctx, o, os.Stdout)
	stop()
	exit(err)
}

func exit(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(ctx context.Context, o options, out io.Writer) error {
	versions, err := installSubjects(ctx, o)
	if err != nil {
		return err
	}
	model, err := fakeprovider.Listen("127.0.0.1:0", fakeprovider.WithoutLog())
	if err != nil {
		return err
	}
	defer model.Close()
	model.Respond(standardReply)
	o.modelURL = model.URL

	for _, part := range o.parts {
		fmt.Fprintf(out, "## %s\n\n", part.title)
		if err := part.measure(ctx, o, out); err != nil {
			return fmt.Errorf("%s: %w", part.key, err)
		}
		fmt.Fprintln(out)
	}
	_, err = fmt.Fprint(out, "## Versions\n\n", versions)
	return err
}
