//go:build faults

package faults

import (
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestASilentSubagentIsNotTakenOver(t *testing.T) {
	t.Parallel()
	c, provider := startCluster(t, options{runners: 2}), fake.Start(t)
	s := c.newScene(t, nil)
	modelID := s.addModel(&warrenv1.ModelConfig{Provider: "openai", Model: "slow", BaseUrl: provider.URL})
	slow, hold := fake.Say("Found."), fake.NewHold()
	slow.Hold = hold
	provider.Queue(fake.CallTool("agent_spawn", `{"agent_id":"general-purpose","task":"Dig"}`), slow, fake.Say("Done."))
	conversation := c.admin.NewAgentIn("bypass").NewConversation()
	runID := conversation.SendMessage(&warrenv1.SendMessageRequest{Text: "Go", ModelId: modelID})
	warrentest.Await(t, "the subagent", hold.Reached())

	c.eventually(t, "SELECT now_us() > $1", value[int64](t, c, "SELECT now_us()")+(3*defaultLease).Microseconds())
	hold.Release()

	require.Contains(t, conversation.Completed(runID).Results[0].GetText(), "Found.")
	require.Len(t, provider.Requests(), 3)
	require.Equal(t, 1, value[int](t, c, "SELECT epoch FROM runs WHERE id <> $1", runID))
}
