//go:build deploy

package deploy

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// target is a way to deploy. Its methods return once the change is complete and Warren is ready.
type target interface {
	// install starts the provider and a Warren with one runner, whose admin has
	// [warrentest.Password], and removes both when the test ends. url leads to the
	// gateways whatever is replaced later, and providerURL, which ends in /v1, is for runners.
	install(t *testing.T, built images) (url, providerURL string)
	scale(t *testing.T, runners int)
	// runners returns the IP address from which each calls the provider.
	runners(t *testing.T) []string
	// deleteRunner gives it no time to finish, and has it replaced.
	deleteRunner(t *testing.T, address string)
	upgrade(t *testing.T, image string)
	// recreate replaces the containers of Warren and of its stores, and keeps the volumes.
	recreate(t *testing.T)
}

// play is the life of an installation. It returns the admin, for checks of the target's own.
func play(t *testing.T, on target, built images) *warrentest.User {
	url, providerURL := on.install(t, built)
	admin := warrentest.Anonymous(t, url).As("admin")
	// The provider refuses any other key, so each answer shows that the stored one can be read.
	var model warrenv1.Model
	admin.Must(http.MethodPost, "/models", &warrenv1.CreateModelRequest{
		ApiKey: providerKey, Config: &warrenv1.ModelConfig{Provider: "openai", Model: "fake", BaseUrl: providerURL},
	}, &model)
	admin.Must(http.MethodPost, "/models/"+model.GetId()+"/default", nil, nil)
	agent := admin.NewAgentIn("bypass")

	step := func(name string, do func(*testing.T, *warrentest.Agent)) {
		// An access token lasts minutes, and a slow engine may take longer over the whole.
		if !t.Run(name, func(t *testing.T) { do(t, agent.For(admin.Via(t, url).As("admin"))) }) {
			t.FailNow()
		}
	}
	step("a conversation uses the sandbox", func(t *testing.T, agent *warrentest.Agent) {
		agent.Put("in.txt", "warren")
		answer := agent.NewConversation().Ask("run: tr a-z A-Z < in.txt > out.txt; id -u")
		require.Regexp(t, `Exit code: 0\n[1-9]`, answer.Text, "it is not root")
		require.Equal(t, "WARREN", agent.File("out.txt"))
	})
	step("new runners get work", func(t *testing.T, agent *warrentest.Agent) {
		users := startLoad(t, agent.User)
		on.scale(t, 3)
		users.finish(t)
		runners := on.runners(t)
		require.Len(t, runners, 3)
		awaitRoutesTo(t, agent.User, runners)
	})
	step("a runner is deleted mid-answer", func(t *testing.T, agent *warrentest.Agent) {
		conversation := agent.NewConversation()
		watcher := conversation.Watch(0)
		runID := conversation.Send("stall: " + rand.Text())
		// The answer never ends, so its start arrives only if nothing on the way buffers the stream.
		watcher.Until(func() bool { return strings.HasSuffix(watcher.Preview, " ") })
		on.deleteRunner(t, runnerOf(watcher.Preview))
		outcome := watcher.Ended(runID)
		require.Equal(t, "completed", outcome.Status, outcome.Failure)
		require.Regexp(t, `^\S+ answers\.$`, outcome.Text, "the answer is stored once, and whole")
	})
	step("runners are taken away under load", func(t *testing.T, agent *warrentest.Agent) {
		users := startLoad(t, agent.User)
		on.scale(t, 1)
		users.finish(t)
		require.Equal(t, []string{runnerOf(agent.NewConversation().Ask("Who is left?").Text)}, on.runners(t))
	})
	step("an upgrade under load fails no run", func(t *testing.T, agent *warrentest.Agent) {
		users := startLoad(t, agent.User)
		on.upgrade(t, built.next)
		users.finish(t)
		require.Contains(t, agent.NewConversation().Ask("run: cat out.txt").Text, "WARREN")
	})
	step("logins, secrets and files outlast the containers", func(t *testing.T, agent *warrentest.Agent) {
		agent.Put("last.txt", "written just before")
		on.recreate(t)
		require.Equal(t, "written just before", agent.File("last.txt"), "with the token from before")
		require.Contains(t, agent.NewConversation().Ask("run: cat out.txt").Text, "WARREN")
	})
	return admin.As("admin")
}

func runnerOf(answer string) string {
	address, _, _ := strings.Cut(answer, " ")
	return address
}

// awaitRoutesTo waits until each runner is where the gateways send some agent's
// runs. One that they haven't found may pick up a run by chance, but not several in a row.
func awaitRoutesTo(t *testing.T, user *warrentest.User, runners []string) {
	t.Helper()
	const inARow = 5
	pace := time.NewTicker(time.Second)
	defer pace.Stop()
	deadline := time.Now().Add(2 * warrentest.Patience)
	for ; len(runners) > 0; <-pace.C {
		require.True(t, time.Now().Before(deadline), "no work is sent to %v", runners)
		conversation := user.NewAgent("").NewConversation()
		runner, streak := runnerOf(conversation.Ask("Who?").Text), 1
		for slices.Contains(runners, runner) && streak < inARow && runnerOf(conversation.Ask("And now?").Text) == runner {
			streak++
		}
		if streak == inARow {
			runners = slices.DeleteFunc(runners, func(other string) bool { return other == runner })
		}
	}
}
