package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"warren/test/fakeprovider"
	"warren/test/process"
)

// subject is something that can take the standard turn. The first is the floor.
type subject struct {
	name         string
	usesPostgres bool
	start        func(context.Context, setting) (server, error)
}

var subjects = []subject{
	{name: "floor, PostgreSQL", usesPostgres: true, start: startFloor},
	{name: "warren serve, PostgreSQL", usesPostgres: true, start: startWarren},
	{name: "warren serve, SQLite", start: startWarren},
}

// setting is what a subject is given. databaseURL is empty unless it uses PostgreSQL.
type setting struct {
	warren, folder, modelURL, databaseURL string
}

type server interface {
	process() *process.Process
	newUser(ctx context.Context, name string) (user, error)
}

type user interface {
	// turn takes the standard turn, with the path of the file as its message.
	// It returns the answer, and the time from the message to its first text.
	turn(ctx context.Context, path string) (answer string, firstToken time.Duration, err error)
	file(ctx context.Context, path string) (string, error)
}

var chunks = func() (chunks []string) {
	for i := range 100 {
		chunks = append(chunks, fmt.Sprintf("word%02d ", i))
	}
	return chunks
}()

var standardAnswer = strings.Join(chunks, "")

// contentOf differs for each path, so that no store can skip a write.
func contentOf(path string) string {
	return path + strings.Repeat(".", 1024-len(path))
}

func standardReply(request fakeprovider.Request) fakeprovider.Reply {
	if request.Last().Role == fakeprovider.Tool {
		return fakeprovider.Say(chunks...)
	}
	path, _, _ := strings.Cut(request.UserText(), "\n")
	return fakeprovider.CallTool("write_file", fmt.Sprintf(`{"path":%q,"content":%q}`, path, contentOf(path)))
}
