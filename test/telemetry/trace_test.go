package telemetry

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

const (
	// canary is in everything that people and models write here.
	canary = "quokka"

	sendMessage = "warren-gateway POST /api/v1/conversations/{conversation_id}/messages"
	claim       = "warren-runner invoke_agent"
	execute     = "warren.sandbox.v1.SandboxService/Execute"
)

func TestSeparateServices(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	var scrapes []string
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"one turn is one connected trace", c.oneTurn},
		{"a run links to its approval", c.approval},
		{"a subagent is in its parent's trace", c.subagent},
		{"a failure is given by its type", c.failure},
		{"a channel's turn is one trace, and a reply that fails is seen", c.channel},
		{"an admin sees the sandboxes", c.status},
		{"the dashboard and the alerts fit the metrics", func(t *testing.T) {
			scrapes = c.scrape(t)
			checkMonitoring(t, scrapes)
		}},
		{"a takeover stays in the trace", c.takeover},
		{"a runner that drains is not ready", c.drain},
		{"learning that fails is logged and listed", c.learning},
		{"a runner opens no port but its own", c.onePort},
	} {
		require.True(t, t.Run(step.name, step.run))
	}

	scrapes = append(scrapes, c.scrape(t)...)
	c.runner.stop(t)
	c.gateway.stop(t)
	c.sandbox.stop(t)
	c.connector.stop(t)
	c.mu.Lock()
	defer c.mu.Unlock()
	told := slices.Concat(scrapes, []string{string(c.everything)})
	for _, s := range c.started {
		told = append(told, s.Output())
	}
	for _, text := range told {
		for _, private := range []string{canary, warrentest.Password, "key-from-the-environment"} {
			before, after, found := strings.Cut(text, private)
			assert.False(t, found, "%s%s%.200s", before[max(len(before)-200, 0):], private, after)
		}
	}
}

func (c *cluster) oneTurn(t *testing.T) {
	const outsider = "0af7651916cd43dd8448eb211c80319c"
	agent := c.admin(t).NewAgentIn("bypass")
	agent.Put("quokka/notes.md", canary)
	agent.Refused(http.StatusNotFound, http.MethodGet, "/quokka?quokka", "")
	agent.Refused(http.StatusMethodNotAllowed, canary, agent.Path(""), "")
	c.model.Queue(
		fake.CallTool("write_file", `{"path":"quokka.md","content":"quokka"}`), fake.CallTool("read_file", `{"path":"no-quokka.md"}`),
		fake.CallTool(canary, `{}`), fake.CallTool("execute", `{"command":"cat quokka.md"}`),
		fake.Reply{Text: []string{canary}, Usage: &fake.Usage{Input: 70, CacheRead: 20, Output: 7}})
	conversation := agent.NewConversation()
	// If it were believed, this header would keep the trace from being recorded.
	runID := conversation.Send(canary, "traceparent", "00-"+outsider+"-b7ad6b7169203331-00", "tracestate", "a=quokka", "baggage", "a=quokka")
	require.Equal(t, "Exit code: 0\nquokka", conversation.Completed(runID).Results[3].GetText())

	run := c.lastClaim(t, runID)
	trace := c.wholeTrace(t, run, "warren-gateway CreateRun", "warren-gateway warren.runner.v1.RunnerService/OfferRun", "warren-sandbox "+execute)
	require.NotEqual(t, outsider, run.TraceID().String())
	ancestry := func(s span) []string {
		names, _ := trace.ancestry(s)
		return names
	}
	served := trace.named(execute).where(func(s span) bool { return s.Kind() == ptrace.SpanKindServer })[0]
	assert.Equal(t, []string{"warren-sandbox " + execute, "warren-runner " + execute, "warren-runner execute_tool execute", claim, sendMessage}, ancestry(served))
	assert.Equal(t, []string{"warren-runner EndRun", claim, sendMessage}, ancestry(trace.named("EndRun")[0]))
	assert.Equal(t, map[string]any{"db.system.name": "postgresql", "db.query.summary": "CreateRun"}, trace.named("CreateRun")[0].Attributes().AsRaw())
	assert.Equal(t, ptrace.StatusCodeError, trace.named("execute_tool read_file")[0].Status().Code())

	calls := trace.named("chat fake")
	require.Len(t, calls, 5)
	assert.Equal(t, []string{"warren-runner chat fake", claim, sendMessage}, ancestry(calls[4]))
	assert.Subset(t, calls[4].Attributes().AsRaw(), map[string]any{
		"gen_ai.operation.name": "chat", "gen_ai.provider.name": "openai", "gen_ai.request.model": "fake", "gen_ai.response.finish_reasons": []any{"stop"},
		"gen_ai.usage.input_tokens": int64(70), "gen_ai.usage.cache_read.input_tokens": int64(20), "gen_ai.usage.output_tokens": int64(7),
	})
	for _, request := range c.model.Requests() {
		assert.Empty(t, request.Header.Get("traceparent")+request.Header.Get("baggage"))
	}

	logged, err := c.gateway.Await(warrentest.Context(t), `"msg":"event stream ended".*"trace_id":"(\w+)","span_id":"(\w+)"`)
	require.NoError(t, err)
	c.await(t, "the span that a log line names", func(all spans) spans {
		return all.where(func(s span) bool { return s.TraceID().String() == logged[1] && s.SpanID().String() == logged[2] })
	})
}

func (c *cluster) approval(t *testing.T) {
	const decision = "POST /api/v1/approvals/{approval_id}/decision"
	conversation := c.admin(t).NewAgentIn("default").NewConversation()
	c.model.Queue(fake.CallTool("write_file", `{"path":"quokka.md","content":"quokka"}`), fake.Say(canary))
	runID := conversation.Send(canary)
	approval := conversation.Asked(runID)[0]
	assert.Contains(t, c.runner.metrics(t), `warren_runs_open{state="approval"} 1`+"\n")
	conversation.Agent.Decide(approval, "once")
	conversation.Completed(runID)

	second := c.lastClaim(t, runID)
	trace := c.wholeTrace(t, second)
	decided := c.await(t, "the decision", func(all spans) spans { return all.named(decision) })[0]
	first := trace.named("invoke_agent").where(func(s span) bool { return s.attribute("warren.run.epoch") == "1" })[0]
	assert.ElementsMatch(t, []any{first.SpanID(), decided.SpanID()}, second.links())
	assert.Len(t, trace.named("execute_tool write_file"), 1, "making the diff is not a call")
}

// subagent also shows a run that is found by a sweep, since a subagent's is never offered.
func (c *cluster) subagent(t *testing.T) {
	agent := c.admin(t).NewAgentIn("bypass")
	agent.Put("subagents/quokka.md", "---\ndescription: quokka\n---\nquokka\n")
	c.model.Queue(fake.CallTool("agent_spawn", `{"agent_id":"quokka","task":"quokka"}`), fake.Say(canary), fake.Say(canary))
	conversation := agent.NewConversation()
	runID := conversation.Send(canary)
	conversation.Completed(runID)

	parent := c.lastClaim(t, runID)
	child := c.await(t, "the subagent's run", func(all spans) spans {
		return all.named("invoke_agent").where(func(s span) bool { return s.TraceID() == parent.TraceID() && s.attribute("warren.run.id") != runID })
	})[0]
	names, _ := c.wholeTrace(t, parent).ancestry(child)
	assert.Equal(t, []string{claim, "warren-runner execute_tool agent_spawn", claim, sendMessage}, names)
}

func (c *cluster) failure(t *testing.T) {
	conversation := c.admin(t).NewAgent(canary).NewConversation()
	c.model.Queue(fake.Fail(http.StatusUnauthorized, "no key for a quokka"))
	runID := conversation.Send(canary)
	require.Equal(t, "failed", conversation.Ended(runID).Status)

	run := c.lastClaim(t, runID)
	assert.Equal(t, "model_unauthorized", run.attribute("error.type"))
	assert.Equal(t, "model_unauthorized", c.wholeTrace(t, run).named("chat fake")[0].attribute("error.type"))
	assert.Contains(t, c.runner.metrics(t), `warren_runs_ended_total{reason="model_unauthorized",status="failed"} 1`+"\n")
}

func (c *cluster) status(t *testing.T) {
	status := sandboxService(c.admin(t))
	assert.Equal(t, c.sandbox.address, status.GetAddress())
	assert.EqualValues(t, 1, status.GetSandboxes())
	assert.Contains(t, c.sandbox.metrics(t), `warren_sandboxes{driver="bubblewrap"} 1`+"\n")
}

// held starts a run, and returns once it is in the middle of its model call.
func (c *cluster) held(t *testing.T) (_ *warrentest.Conversation, runID string, _ *fake.Hold) {
	conversation, hold := c.admin(t).NewAgent(canary).NewConversation(), fake.NewHold()
	c.model.Queue(fake.Reply{Text: []string{canary}, Hold: hold})
	runID = conversation.Send(canary)
	warrentest.Await(t, "the model call", hold.Reached())
	return conversation, runID, hold
}

func (c *cluster) takeover(t *testing.T) {
	conversation, runID, _ := c.held(t)
	assert.Contains(t, c.runner.metrics(t), "warren_runs_active 1\n")
	c.runner.Kill()
	c.model.Queue(fake.Say(canary))
	c.startRunner()
	conversation.Completed(runID)

	// The first claim's own span has died with its runner.
	second := c.lastClaim(t, runID)
	sent := c.await(t, "the request", func(all spans) spans {
		return all.where(func(s span) bool { return s.SpanID() == second.ParentSpanID() })
	})[0]
	assert.Equal(t, sendMessage, sent.String())
	require.Equal(t, 1, second.Links().Len())
	assert.Equal(t, sent.TraceID(), second.Links().At(0).TraceID())
	assert.NotContains(t, []any{sent.SpanID(), second.SpanID()}, second.links()[0])
	_, err := c.runner.Await(warrentest.Context(t), "took over")
	require.NoError(t, err)
	assert.Contains(t, c.runner.metrics(t), "warren_run_takeovers_total 1\n")
}

func (c *cluster) drain(t *testing.T) {
	probe := func(s service, path string) int {
		status, _ := s.get(t, path)
		return status
	}
	for _, s := range []service{c.gateway, c.runner, c.sandbox, c.connector} {
		assert.Equal(t, http.StatusOK, probe(s, "/readyz"))
	}
	_, _, hold := c.held(t)
	c.runner.Signal(syscall.SIGTERM)
	_, err := c.runner.Await(warrentest.Context(t), "handing over")
	require.NoError(t, err)
	assert.Equal(t, http.StatusServiceUnavailable, probe(c.runner, "/readyz"))
	assert.Equal(t, http.StatusOK, probe(c.runner, "/healthz"))
	hold.Release()
	_, err = c.runner.Wait(warrentest.Context(t))
	require.NoError(t, err)
}

func (c *cluster) learning(t *testing.T) {
	c.startRunner("--learn-after=100ms")
	admin := c.admin(t)
	c.model.Queue(fake.Say(canary), fake.Fail(http.StatusUnauthorized, "no key for a quokka"))
	admin.NewAgent(canary).NewConversation().Ask("My pet is a quokka")
	_, err := c.runner.Await(warrentest.Context(t), "learning failed")
	require.NoError(t, err)

	var system warrenv1.System
	admin.Must(http.MethodGet, "/system", nil, &system)
	require.Len(t, system.GetFailedJobs(), 2, "the other is the reply that was given up")
	assert.Equal(t, "model_unauthorized", system.GetFailedJobs()[0].GetCause())
	assert.NotContains(t, system.String(), canary)
}
