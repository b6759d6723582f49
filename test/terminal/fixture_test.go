package terminal

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// hostile would retitle the window, write to the clipboard, erase a line, go back over it and turn text around.
const hostile = "\x1b]0;owned\a\x1b]52;c;b3duZWQ=\a\x1b[2K\r\u009b2J\u202e"

// stage is one server for many scenes, whose model answers a message by its first line.
type stage struct {
	*warrentest.Server
	admin   *warrentest.User
	model   *fake.Server
	replies sync.Map
	people  atomic.Int32
}

func newStage(t *testing.T) *stage {
	t.Parallel()
	s := &stage{model: fake.Start(t)}
	s.model.Respond(func(request fake.Request) fake.Reply {
		text := request.Last().Text
		line, _, _ := strings.Cut(text, "\n")
		for _, result := range request.Last().Results {
			line, text = result.Text, text+result.Text
		}
		if reply, ok := s.replies.Load(line); ok {
			return reply.(fake.Reply)
		}
		return fake.Say("Got: " + strings.SplitN(text, "\n", 2)[0])
	})
	s.Server = warrentest.Start(t, warrentest.Options{Model: s.model})
	s.admin = s.Admin()
	return s
}

// on scripts the reply to a message, or to a call's result.
func (s *stage) on(line string, reply fake.Reply) { s.replies.Store(line, reply) }

// held scripts a reply that pauses after some of its pieces.
func (s *stage) held(line string, reply fake.Reply, after int) *fake.Hold {
	reply.After, reply.Hold = after, fake.NewHold()
	s.on(line, reply)
	return reply.Hold
}

// heard returns the messages that the model has been sent last and that start this way.
func (s *stage) heard(start string) (texts []string) {
	for _, request := range s.model.Requests() {
		if text := request.Last().Text; strings.HasPrefix(text, start) {
			texts = append(texts, text)
		}
	}
	return texts
}

func calling(tool string, arguments map[string]any) fake.Reply {
	encoded, _ := json.Marshal(arguments) // They are plain values.
	return fake.CallTool(tool, string(encoded))
}

func writing(path, content string) fake.Reply {
	return calling("write_file", map[string]any{"path": path, "content": content})
}

// person is a user with a machine of their own.
type person struct {
	*warrentest.User
	t    *testing.T
	home string
	env  []string
}

// scene runs in parallel with the others, as a new user who has not signed in.
func (s *stage) scene(t *testing.T, name string, play func(*testing.T, *person)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		play(t, s.person(t))
	})
}

func (s *stage) person(t *testing.T) *person {
	admin, name := s.admin.Via(t, s.URL), fmt.Sprintf("user%03d", s.people.Add(1))
	admin.Must(http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: name, Password: warrentest.Password}, nil)
	return &person{User: admin.As(name), t: t, home: t.TempDir()}
}

// signIn is the plain login after which every command is to work.
func (p *person) signIn() *person {
	p.t.Helper()
	p.pipe(warrentest.Password+"\n", 0, "login", p.URL, "--username", p.Name)
	return p
}

func (p *person) command(ctx context.Context, args []string) *exec.Cmd {
	command := exec.CommandContext(ctx, warrentest.Binary(p.t), args...)
	command.Dir = p.home
	command.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.home, "TERM=xterm", "GORACE=atexit_sleep_ms=0"}, p.env...)
	return command
}

type output struct{ out, err string }

// start runs a command without a terminal, and returns what waits for its end.
func (p *person) start(input io.Reader, args ...string) (_ *os.Process, wait func(code int) output) {
	p.t.Helper()
	var stdout, stderr bytes.Buffer
	command := p.command(warrentest.Context(p.t), args)
	command.Stdin, command.Stdout, command.Stderr = input, &stdout, &stderr
	require.NoError(p.t, command.Start())
	return command.Process, func(code int) output {
		p.t.Helper()
		_ = command.Wait() // The code says it.
		require.Equal(p.t, code, command.ProcessState.ExitCode(), "warren %q printed:\n%s%s", args, &stdout, &stderr)
		require.NotRegexp(p.t, `[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}]|DATA RACE`, stderr.String())
		return output{stdout.String(), stderr.String()}
	}
}

func (p *person) pipe(input string, code int, args ...string) output {
	p.t.Helper()
	_, wait := p.start(strings.NewReader(input), args...)
	return wait(code)
}

func (p *person) runs(code int, args ...string) output {
	p.t.Helper()
	return p.pipe("", code, args...)
}

func (p *person) save(name, content string) {
	p.t.Helper()
	require.NoError(p.t, os.WriteFile(filepath.Join(p.home, name), []byte(content), 0o600))
}

func (p *person) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(filepath.Join(p.home, name))
	require.NoError(p.t, err)
	return string(content)
}

// behind puts a proxy before the server for the person's commands. A handler passes a request on with next.
func (p *person) behind(handle func(w http.ResponseWriter, r *http.Request, next http.Handler)) *httptest.Server {
	address, err := url.Parse(p.URL)
	require.NoError(p.t, err)
	forwarder := httputil.NewSingleHostReverseProxy(address)
	forwarder.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, forwarder) }))
	p.t.Cleanup(proxy.Close)
	token, _ := p.NewToken("me", "write")
	p.env = append(p.env, "WARREN_URL="+proxy.URL, "WARREN_TOKEN="+token.Token)
	return proxy
}

// latest is the user's latest conversation with an agent.
func latest(agent *warrentest.Agent) *warrentest.Conversation {
	return &warrentest.Conversation{Agent: agent, ID: conversations(agent)[0].GetId()}
}

func conversations(agent *warrentest.Agent) []*warrenv1.Conversation {
	var listed warrenv1.ListConversationsResponse
	agent.Must(http.MethodGet, agent.Path("/conversations"), nil, &listed)
	return listed.GetConversations()
}

// lastRun is that of the latest event in the latest conversation.
func lastRun(agent *warrentest.Agent) string {
	var page warrenv1.ListEventsResponse
	agent.Must(http.MethodGet, latest(agent).Path("/history?pageSize=1"), nil, &page)
	return page.GetEvents()[0].GetRunId()
}

func lastOutcome(agent *warrentest.Agent) warrentest.Outcome {
	return latest(agent).Ended(lastRun(agent))
}
