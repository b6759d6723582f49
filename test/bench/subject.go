package main

import (
	"context"
	"slices"
	"time"
)

// subject is something that can take the standard turn.
type subject struct {
	key, name    string
	kind         kind
	usesPostgres bool
	// install gets what the subject lacks, once in a run, and returns its versions.
	install func(context.Context, options) (string, error)
	// prepare, if there is one, provides what outlasts a restart.
	prepare func(context.Context, *installation) error
	// start returns when the subject is ready for a turn.
	start func(context.Context, *installation) (server, error)
}

type kind int

const (
	kindFloor kind = iota
	kindWarren
	kindPeer
)

var (
	theFloor   = subject{key: "floor", name: "Floor", kind: kindFloor, usesPostgres: true, install: floorVersions, start: startFloor}
	onSQLite   = subject{key: "sqlite", name: "warren serve, SQLite", kind: kindWarren, install: serveVersions, start: startServe}
	onPostgres = subject{key: "postgres", name: "warren serve, PostgreSQL", kind: kindWarren, usesPostgres: true, install: serveVersions, start: startServe}
	asServices = subject{
		key: "services", name: "Warren as services", kind: kindWarren, usesPostgres: true,
		install: servicesVersions, prepare: startStores, start: startServices,
	}
)

// subjects are measured in this order.
var subjects = []subject{
	theFloor, onSQLite, onPostgres, asServices,
	peer("langgraph-js", "LangGraph JS"),
	peer("langgraph-py", "LangGraph Python"),
	peer("mastra", "Mastra"),
	peer("agentscope-py", "AgentScope Python"),
}

// chosen returns those of the candidates that this run measures.
func (o options) chosen(candidates ...subject) []subject {
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate subject) bool {
		return !slices.ContainsFunc(o.subjects, is(candidate))
	})
}

type server interface {
	newUser(ctx context.Context, name string) (user, error)
}

type user interface {
	// turn takes the standard turn, with the path of the file as its message.
	// It returns the answer, and the time from the first request to its first text.
	turn(ctx context.Context, path string) (answer string, firstToken time.Duration, err error)
	file(ctx context.Context, path string) (string, error)
}
