package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/test/fakeprovider"
)

var chunks = func() (chunks []string) {
	for i := range 100 {
		chunks = append(chunks, fmt.Sprintf("word%02d ", i))
	}
	return chunks
}()

var standardAnswer = strings.Join(chunks, "")

func newPath() string { return "notes/" + rand.Text() + ".md" }

// notePath matches what newPath returns.
var notePath = regexp.MustCompile(`notes/[A-Z2-7]+\.md`)

// contentOf differs for each path, so that no store can skip a write.
func contentOf(path string) string {
	return path + strings.Repeat(".", 1024-len(path))
}

// standardReply writes the note that was just asked for, and otherwise answers.
func standardReply(request fakeprovider.Request) fakeprovider.Reply {
	if len(request.Tools) == 0 { // It is asked for a summary, or for what is worth learning.
		return fakeprovider.Say("Nothing.")
	}
	// AgentScope sends the time as a further message of the user's.
	for _, message := range slices.Backward(request.Messages) {
		if message.Role != fakeprovider.User {
			break
		}
		if path := notePath.FindString(message.Text); path != "" {
			return fakeprovider.CallTool("write_file", fmt.Sprintf(`{"path":%q,"content":%q}`, path, contentOf(path)))
		}
	}
	return fakeprovider.Say(chunks...)
}

// withModelDelay returns options whose model waits before each reply.
func (o options) withModelDelay(delay time.Duration) (_ options, stop func(), err error) {
	model, err := fakeprovider.Listen("127.0.0.1:0", fakeprovider.WithoutLog())
	if err != nil {
		return o, nil, err
	}
	model.Respond(func(request fakeprovider.Request) fakeprovider.Reply {
		time.Sleep(delay) //nolint:forbidigo // This is the slow model.
		return standardReply(request)
	})
	o.modelURL = model.URL
	return o, func() { model.Close() }, nil
}

// tally is a user and what they have done.
type tally struct {
	user
	paths       []string
	firstTokens []time.Duration
}

func (in *installation) newUsers(ctx context.Context, count int) ([]*tally, error) {
	users := make([]*tally, count)
	for i := range users {
		user, err := in.newUser(ctx, fmt.Sprint("user", i))
		if err != nil {
			return nil, err
		}
		users[i] = &tally{user: user}
	}
	return users, nil
}

// takeTurns has the users work at once, and checks each answer.
func takeTurns(ctx context.Context, users []*tally, each int) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, u := range users {
		group.Go(func() error {
			for range each {
				path := newPath()
				answer, firstToken, err := u.turn(ctx, path)
				if err != nil {
					return err
				}
				if answer != standardAnswer {
					return fmt.Errorf("wrong answer %q", answer)
				}
				u.paths, u.firstTokens = append(u.paths, path), append(u.firstTokens, firstToken)
			}
			return nil
		})
	}
	return group.Wait()
}

func checkFiles(ctx context.Context, users []*tally) error {
	for _, u := range users {
		for _, path := range u.paths {
			content, err := u.file(ctx, path)
			if err != nil {
				return err
			}
			if content != contentOf(path) {
				return fmt.Errorf("%s holds %q", path, content)
			}
		}
	}
	return nil
}
