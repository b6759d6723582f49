package terminal

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// asWindowsSaves is what `>` writes in Windows PowerShell: UTF-16 with a byte order mark, and CRLF.
func asWindowsSaves(text string) string {
	var saved []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		saved = binary.LittleEndian.AppendUint16(saved, unit)
	}
	return string(saved)
}

func TestRun(t *testing.T) {
	s := newStage(t)

	s.scene(t, "the answer alone", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		working := writing("a.md", "A")
		working.Text, working.Reasoning = []string{"Let me write that."}, []string{"Hmm."}
		s.on("Review this", working)
		result := p.pipe(asWindowsSaves("diff\n差异\n"), 0, "run", "helper", "Review", "this")
		assert.Regexp(t, `^Got: [^\n]*a\.md[^\n]*\n$`, result.out)
		assert.Empty(t, result.err)
		assert.Equal(t, "Review this\n\ndiff\n差异", lastOutcome(agent).Events[0].GetUserMessage().GetText())

		s.on("Attack", fake.Say("一", hostile, "\nEnd"))
		assert.Equal(t, `一\x1b]0;owned\x07\x1b]52;c;b3duZWQ=\x07\x1b[2K\x0d\u009b2J\u202e`+"\nEnd\n", p.pipe("Attack", 0, "run", agent.ID, "-c").out)
		p.save("图.bin", "\x00\xff")
		report := p.pipe("unread", 0, "run", "Helper", "Attack", "-n", "--json", "--conversation", latest(agent).ID, "--attach", "图.bin").out
		assert.NotRegexp(t, `[\x1b\x{9b}\x{202e}]`, report)
		assert.Equal(t, "一"+hostile+"\nEnd", gjson.Get(report, "answer").Str)
		assert.JSONEq(t, `["completed", null, [], 3, "`+lastRun(agent)+`"]`, gjson.Get(report, "[status,failure,approvals,usage.outputTokens,runId]").Raw)
		assert.Len(t, conversations(agent), 1)
		sent := lastOutcome(agent).Events[0].GetUserMessage()
		assert.Equal(t, "Attack", sent.GetText())
		assert.Equal(t, "\x00\xff", agent.File(sent.GetAttachments()[0].GetPath()))

		p.save("list.txt", asWindowsSaves("one\n二\n"))
		p.runs(0, "run", "Helper", "-a", "list.txt")
		s.on("Read it", calling("read_file", map[string]any{"path": lastOutcome(agent).Events[0].GetUserMessage().GetAttachments()[0].GetPath()}))
		p.pipe("\ufeffRead it\r\n", 0, "run", "Helper", "-c")
		assert.Regexp(t, `one\n.*二`, lastOutcome(agent).Results[0].GetText())
	})

	s.scene(t, "bad input starts nothing, and a failure says why", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		assert.Contains(t, p.runs(80, "run", "Helper").err, "give a message")
		assert.Contains(t, p.pipe("\xc4\xe3\xba\xc3", 80, "run", "Helper").err, "not UTF-8")
		assert.Contains(t, p.pipe(strings.Repeat("a", 1<<20+1), 80, "run", "Helper").err, "--attach")
		assert.Contains(t, p.runs(1, "run", "Help", "Hello").err, `there is "Helper"`)
		assert.Contains(t, p.runs(1, "run", "Helper", "Hello", "-c").err, "no conversation")
		for _, key := range []string{"job 7\r", " ", strings.Repeat("k", 256)} {
			assert.Contains(t, p.runs(80, "run", "Helper", "Hello", "--idempotency-key", key).err, "one line")
		}
		assert.Contains(t, p.runs(80, "chat", "Helper").err, "warren run")
		silent, unclosed, err := os.Pipe()
		require.NoError(t, err)
		defer unclosed.Close()
		defer silent.Close()
		_, wait := p.start(silent, "run", "Helper", "Hello", "--timeout", "10ms")
		assert.Contains(t, wait(124).err, "standard input")
		assert.Empty(t, conversations(agent))

		s.on("Fail", fake.Fail(http.StatusBadRequest, "No"+hostile))
		result := p.runs(1, "run", "Helper", "Fail")
		assert.Empty(t, result.out)
		assert.Contains(t, result.err, "model_rejected")
	})

	s.scene(t, "a time limit, a signal and a cancel each leave nothing running", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		hold := s.held("Signal", fake.Say("Part", "Rest"), 1)
		process, wait := p.start(nil, "run", "Helper", "Signal")
		warrentest.Await(t, "the model", hold.Reached())
		require.NoError(t, process.Signal(os.Interrupt))
		assert.Empty(t, wait(130).out)
		assert.Equal(t, "cancelled", lastOutcome(agent).Status)

		hold = s.held("Cancel", fake.Say("Part", "Rest"), 1)
		_, wait = p.start(nil, "run", "Helper", "Cancel")
		warrentest.Await(t, "the model", hold.Reached())
		agent.Must(http.MethodPost, "/runs/"+lastRun(agent)+"/cancel", nil, nil)
		wait(2)

		// Only finding the agent has to come before the limit, since a send is seen through. So a busy server has no part in that.
		p.behind(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.URL.Path == "/api/v1"+agent.Path("") {
				fmt.Fprintf(w, `{"id": %q}`, agent.ID)
				return
			}
			next.ServeHTTP(w, r)
		})
		s.held("Dawdle", fake.Say("Part", "Rest"), 1)
		assert.Equal(t, "timed_out", gjson.Get(p.runs(124, "run", agent.ID, "Dawdle", "--timeout", "8s", "--json").out, "status").Str)
		assert.Equal(t, "cancelled", lastOutcome(agent).Status)
	})

	s.scene(t, "an approval with nobody there", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgentIn("default", "allow agent_spawn")
		s.on("Ask", writing("asked.md", "A"))
		s.on("Have it ask", calling("agent_spawn", map[string]any{"agent_id": "general-purpose", "task": "Ask"}))
		for _, message := range []string{"Ask", "Have it ask"} {
			result := p.runs(3, "run", "Helper", message, "--json")
			assert.Contains(t, result.err, "write_file asked.md")
			assert.JSONEq(t, `["needs_approval", ["write_file"]]`, gjson.Get(result.out, "[status,approvals.#.tool]").Raw)
			assert.Equal(t, "cancelled", lastOutcome(agent).Status)
		}

		result := p.runs(0, "run", "Helper", "Ask", "--on-approval=deny")
		assert.Contains(t, result.out, "nobody is there")
		assert.Contains(t, result.err, "Denied")
		assert.NotContains(t, agent.Entries(""), "asked.md")

		w := p.open("run", "Helper", "Ask", "--on-approval=wait")
		w.shows("Waiting for an answer")
		require.Len(t, p.Approvals(), 1, "the earlier ones are withdrawn")
		p.Decide(p.Approvals()[0], "once")
		w.exits(0)
		assert.Equal(t, "A", agent.File("asked.md"))
	})

	s.scene(t, "a task in the background is waited for", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		s.on("Delegate", calling("agent_spawn", map[string]any{"agent_id": "general-purpose", "task": "Dig", "timeout_seconds": 0}))
		hold := s.held("Dig", fake.Say("Found ", "gold"), 1)
		_, wait := p.start(nil, "run", "Helper", "Delegate")
		warrentest.Await(t, "the task", hold.Reached())
		first := lastOutcome(agent)
		hold.Release()
		out := wait(0).out
		assert.Equal(t, first.Text+"\n\n"+lastOutcome(agent).Text+"\n", out)
		assert.NotNil(t, lastOutcome(agent).Events[0].GetUserMessage().GetReport())
	})

	s.scene(t, "giving up stops a task that the command had yet to hear of", func(t *testing.T, p *person) {
		agent := p.NewAgent("")
		var cancelled atomic.Bool
		p.behind(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/cancel") {
				cancelled.Store(true)
			} else if strings.HasSuffix(r.URL.Path, "/events") && !cancelled.Load() {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			next.ServeHTTP(w, r)
		})
		s.on("Hand over", calling("agent_spawn", map[string]any{"agent_id": "general-purpose", "task": "Toil", "timeout_seconds": 0}))
		hold := s.held("Toil", fake.Say("Part", "Rest"), 1)
		w := p.open("run", "Helper", "Hand over")
		w.shows("Reconnecting")
		warrentest.Await(t, "the task", hold.Reached())
		require.Equal(t, "completed", lastOutcome(agent).Status)
		w.types(ctrlC)
		w.exits(130)
		warrentest.Await(t, "the task's end", hold.Abandoned())
	})

	s.scene(t, "a message is sent once", func(t *testing.T, p *person) {
		agent := p.NewAgent("")
		var lost sync.Map
		p.behind(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if _, before := lost.LoadOrStore(r.URL.Path, true); r.Method == http.MethodPost && !before {
				next.ServeHTTP(httptest.NewRecorder(), r)
				panic(http.ErrAbortHandler)
			}
			next.ServeHTTP(w, r)
		})
		assert.Equal(t, "Got: Unkeyed\n", p.runs(0, "run", "Helper", "Unkeyed").out)
		assert.Len(t, s.heard("Unkeyed"), 1)
		assert.Len(t, conversations(agent), 1)

		p.save("a.txt", "A")
		for range 2 {
			assert.Equal(t, "Got: Keyed\n", p.runs(0, "run", "Helper", "Keyed", "-a", "a.txt", "--idempotency-key", "job 7").out)
		}
		assert.Contains(t, p.runs(1, "run", "Helper", "Other", "--idempotency-key", "job 7").err, "idempotency_key_reused")
		assert.Len(t, s.heard("Keyed"), 1)
		assert.Len(t, conversations(agent), 2)
	})
}
