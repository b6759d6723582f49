//go:build faults

package faults

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/client"
	"warren/test/warrentest"
)

// defaultLease is Warren's, which the suite leaves as it is.
const defaultLease = 5 * time.Second

func stopNATS(s *scene) {
	watcher := s.via(s.gateways[1]).Watch(0)
	all := slices.Concat(s.gateways, s.runners)
	connections := make([]int, len(all))
	for i, service := range all {
		connections[i] = strings.Count(service.Output(), "the bus is up")
	}

	s.nats.Crash()

	j := newJob("append", "post")
	require.Equal(s, j.answer(), watcher.Ended(s.send(j)).Text)
	s.load.goesOn(s.T, 6)

	s.nats.Start()
	for i, service := range all {
		service.await(`(?s)` + strings.Repeat("the bus is up.*", connections[i]+1))
	}
	j = newJob()
	answer := s.world.pauseModel(j, 0)
	runID := s.send(j)
	watcher.Previewed("Done with ")
	answer.release()
	watcher.Ended(runID)
}

func stopRedis(s *scene) {
	guess := func(gateway *service, status int) {
		s.via(gateway).Agent.Refused(status, http.MethodPost, "/auth/login", `{"username":"victim","password":"a guess"}`)
	}
	for i := range 10 {
		guess(s.gateways[i%2], http.StatusUnauthorized)
	}
	guess(s.gateways[0], http.StatusTooManyRequests)

	s.redis.Crash()

	s.conversation.Agent.As("admin")
	s.conversation.Completed(s.send(newJob("append")))
	s.load.goesOn(s.T, 6)
	s.redis.Start()
}

func restartPostgres(s *scene) {
	s.withoutPostgres(func() func() {
		s.postgres.Crash()
		return func() {
			s.postgres.Start()
			s.db.Reset()
		}
	})
}

func freezePostgres(s *scene) {
	s.withoutPostgres(s.postgres.Freeze)
}

func (s *scene) withoutPostgres(fault func() (mend func())) {
	streaming, posting, takeovers := newJob(), newJob("post"), s.takeovers()
	answer, post := s.world.pauseModel(streaming, 0), s.world.pausePost(posting)
	other := s.converse(s.conversation.Agent)
	streamingID, _ := s.sendUntil(streaming, answer)
	postingID := s.sendTo(other, posting, nil)
	warrentest.Await(s.T, "the post", post.reached)

	mend := fault()
	post.release()
	everyLeaseIsOver := time.After(2 * defaultLease)
	refusal := s.conversation.Agent.Refused(http.StatusServiceUnavailable, http.MethodPost, s.conversation.Path("/messages"), `{"text":"Hello"}`)
	require.Contains(s, refusal.Message, "is not available at the moment")
	<-everyLeaseIsOver
	mend()

	// Takeovers would begin one lease after the runners are back.
	back := time.Now().Add(2 * defaultLease)
	s.eventually(s.T, "SELECT count(*) = 3 FROM runners WHERE lease_ends_at > $1", back.Add(defaultLease).UnixMicro())
	answer.release()
	s.conversation.Completed(streamingID)
	require.Equal(s, "posted", other.Completed(postingID).Results[0].GetText(), "a result outlives the outage")
	require.Equal(s, []int{1, 1, takeovers}, []int{s.epoch(streamingID), s.epoch(postingID), s.takeovers()})
}

func stopBlobStore(s *scene) {
	s.s3.Crash()
	s.withoutBlobs(func() { s.s3.Start() })
}

func freezeBlobStore(s *scene) {
	s.withoutBlobs(s.s3.Freeze())
}

func (s *scene) withoutBlobs(mend func()) {
	agent, watcher := s.conversation.Agent, s.conversation.Watch(0)
	runID := s.send(newJob("append"))
	refusal := agent.Refused(http.StatusServiceUnavailable, http.MethodPut, client.FilePath(agent.ID, logFile(s.conversation.ID)), "lost")
	require.Equal(s, "file storage is not available at the moment", refusal.Message)
	watcher.Until(func() bool {
		return len(watcher.Events) > 0 && watcher.Events[len(watcher.Events)-1].GetNotice().GetReason() == "waiting"
	})

	mend()
	s.requireOneWrite(runID)
}

func TestReplicaIsKilledDuringTheMigration(t *testing.T) {
	t.Parallel()
	c := newCluster(t, options{runners: 1})
	c.postgres.Start()
	c.s3.Start()
	// The migration gets as far as its last table.
	blocked, unblock := c.block(t, "CREATE TABLE model_usage ()")
	doomed, others := c.runners[0], c.gateways
	doomed.launch()
	blocked()
	for _, gateway := range others {
		gateway.launch()
		require.Eventually(t, func() bool { return statusOf(t, gateway.url()+"/healthz") == http.StatusOK }, warrentest.Patience, 20*time.Millisecond)
		require.Equal(t, http.StatusServiceUnavailable, statusOf(t, gateway.url()+"/readyz"))
	}

	doomed.Kill()
	unblock()

	for _, gateway := range others {
		gateway.ready()
		require.Equal(t, http.StatusOK, statusOf(t, gateway.url()+"/readyz"))
	}
	require.Equal(t, 1, value[int](t, c, "SELECT count(*) FROM goose_db_version WHERE version_id = 1"))
	require.Equal(t, 1, value[int](t, c, "SELECT count(*) FROM users"))
}

// statusOf is zero if nothing answers.
func statusOf(t *testing.T, url string) int {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		return 0
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}
