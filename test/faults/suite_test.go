//go:build faults

package faults

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// scene is one fault, with a conversation of its own beside the load.
type scene struct {
	*testing.T
	*cluster
	load         *load
	conversation *warrentest.Conversation
}

func (c *cluster) newScene(t *testing.T, l *load) *scene {
	s := &scene{T: t, cluster: c, load: l}
	s.conversation = s.converse(c.admin.Via(t, c.gateways[0].url()).NewAgentIn("dont_ask", allowed...))
	return s
}

func (s *scene) converse(agent *warrentest.Agent) *warrentest.Conversation {
	conversation := agent.NewConversation()
	agent.Put(logFile(conversation.ID), "END.")
	return conversation
}

// via is the scene's conversation through a gateway.
func (s *scene) via(gateway *service) *warrentest.Conversation {
	agent := &warrentest.Agent{User: s.admin.Via(s.T, gateway.url()), ID: s.conversation.Agent.ID}
	return &warrentest.Conversation{Agent: agent, ID: s.conversation.ID}
}

func (s *scene) send(j job) string {
	return s.sendTo(s.conversation, j, nil)
}

func (s *scene) sendTo(conversation *warrentest.Conversation, j job, modelID *string) string {
	runID := conversation.SendMessage(&warrenv1.SendMessageRequest{Text: j.message(conversation.ID), ModelId: modelID})
	s.ledger.record(func() { s.ledger.runs[runID] = j })
	return runID
}

// sendUntil sends a job, and returns when it has reached a pause.
func (s *scene) sendUntil(j job, p *pause) (runID string, holder *service) {
	runID = s.send(j)
	warrentest.Await(s.T, "the pause", p.reached)
	return runID, s.holder(s.T, runID)
}

func (s *scene) epoch(runID string) int {
	return value[int](s.T, s.cluster, "SELECT epoch FROM runs WHERE id = $1", runID)
}

// TestFaults plays every fault on one cluster with default settings, and then checks all that it stored.
func TestFaults(t *testing.T) {
	t.Parallel()
	for name, pgbouncer := range map[string]bool{"direct": false, "through PgBouncer": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startCluster(t, options{runners: 3, pgbouncer: pgbouncer})
			load := c.startLoad(6)
			for _, fault := range []struct {
				name string
				play func(*scene)
			}{
				{"rolling restart", rollingRestart},
				{"kill a runner while it streams", killWhileStreaming},
				{"kill a runner while a tool runs", killDuringAnEffect},
				{"kill a runner while an idempotent tool runs", killDuringAnIdempotentEffect},
				{"kill a runner between a write and its result", killAfterAWrite},
				{"kill a runner between an effect and its result", killAfterAnEffect},
				{"freeze a runner before it calls a tool", freezeBeforeAnIntent},
				{"freeze a runner while a tool runs", freezeDuringAnEffect},
				{"freeze a runner while it holds locks", freezeInATransaction},
				{"kill a gateway", killGateway},
				{"kill a gateway during an accept", killDuringAnAccept},
				{"kill a gateway after an accept", killAfterAnAccept},
				{"two tabs on two gateways", twoTabs},
				{"cancel through another gateway", cancelElsewhere},
				{"two writers on two gateways", twoWriters},
				{"stop NATS", stopNATS},
				{"stop Redis", stopRedis},
				{"restart PostgreSQL", restartPostgres},
				{"freeze PostgreSQL", freezePostgres},
				{"stop the blob store", stopBlobStore},
				{"freeze the blob store", freezeBlobStore},
				{"a model is down for a minute", modelOutage},
				{"a model has a limit", modelLimit},
			} {
				passed := t.Run(fault.name, func(t *testing.T) {
					fault.play(c.newScene(t, load))
					load.goesOn(t, 6)
				})
				c.ledger.record(func() {
					require.True(t, passed, "the cluster is in no state for more; its clients saw %v", c.ledger.problems)
				})
			}
			load.stop()
			require.Empty(t, c.check(t))
		})
	}
}

// The checker is worth something only if it can fail.
func TestCheckerFailsWhenFencingIsBroken(t *testing.T) {
	t.Parallel()
	const fence = "WHERE runs.id = $2 AND epoch = $3 AND commits = $4 AND runner_id IS NOT NULL"
	original, broken := filepath.Join(warrentest.Root(), "pkg/store/db/leases.sql.go"), filepath.Join(t.TempDir(), "leases.sql.go")
	source, err := os.ReadFile(original)
	require.NoError(t, err)
	require.Contains(t, string(source), fence)
	require.NoError(t, os.WriteFile(broken, []byte(strings.Replace(string(source), fence, "WHERE runs.id = $2 AND $3::bigint + $4::bigint >= 0", 1)), 0o600))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{original: broken}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(broken+".json", overlay, 0o600))
	binary, err := warrentest.Build("warren-unfenced", "-tags", "faults", "-overlay", broken+".json")
	require.NoError(t, err)

	s := startCluster(t, options{runners: 2, binary: binary}).newScene(t, nil)
	j := newJob("post")
	post := s.world.pausePost(j)
	runID, frozen := s.sendUntil(j, post)
	frozen.freeze()
	s.conversation.Completed(runID)
	post.release()
	frozen.Signal(syscall.SIGCONT)
	frozen.stop()

	violations := strings.Join(s.check(t), "\n")
	require.Contains(t, violations, "has 2 results")
	require.Contains(t, violations, "after its end")
}
