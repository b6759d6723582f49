//go:build faults

package faults

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

func rollingRestart(s *scene) {
	j := newJob("append", "post")
	step, next := s.world.pauseModel(j, 0), s.world.pauseModel(j, 1)
	runID, first := s.sendUntil(j, step)
	first.Signal(syscall.SIGTERM)
	first.await("handing over")
	step.release()
	released := time.Now()
	warrentest.Await(s.T, "the next step", next.reached)
	s.Logf("handover: %v from the end of a step to the next model call", time.Since(released))
	require.NotSame(s, first, s.holder(s.T, runID))
	next.release()
	s.conversation.Completed(runID)
	require.Equal(s, 1, step.times, "the step in flight was let finish")
	first.exited()
	first.start()

	for _, service := range slices.Concat(s.runners, s.gateways) {
		service.stop()
		service.start()
		s.load.goesOn(s.T, 3)
	}
	require.Zero(s, s.takeovers())
	require.Zero(s, value[int](s.T, s.cluster, `SELECT count(*) FROM events WHERE position('"unknown":true' IN body) > 0`))
}

func killWhileStreaming(s *scene) {
	j := newJob("append")
	answer, watcher := s.world.pauseModel(j, 1), s.conversation.Watch(0)
	runID, holder := s.sendUntil(j, answer)
	watcher.Previewed("Done with ")

	holder.Kill()
	killed := time.Now()
	warrentest.Await(s.T, "the takeover", answer.again)
	s.Logf("takeover: %v from the kill to the next model call", time.Since(killed))

	require.Equal(s, j.answer(), watcher.Ended(runID).Text)
	holder.start()
}

func killDuringAnEffect(s *scene) {
	j := newJob("post", "post")
	runID, holder := s.sendUntil(j, s.world.pausePost(j))

	holder.Kill()

	results := s.conversation.Completed(runID).Results
	require.True(s, results[0].GetOutcomeUnknown())
	require.Contains(s, results[1].GetText(), "only a person can decide to repeat it")
	require.Equal(s, 1, s.world.posted(j.token))
	holder.start()
}

func killDuringAnIdempotentEffect(s *scene) {
	j := newJob("post_once")
	runID, holder := s.sendUntil(j, s.world.pausePost(j))

	holder.Kill()

	result := s.conversation.Completed(runID).Results[0]
	require.Equal(s, "posted", result.GetText())
	require.Equal(s, 2, s.world.posted(result.GetCallId()), "it ran again with the same operation id")
	holder.start()
}

// stuckAfterAWrite returns once a write has put its blob, and its commit is halfway done.
func (s *scene) stuckAfterAWrite() (runID string, holder *service, unblock func()) {
	blocked, unblock := s.block(s.T, "SELECT FROM trees WHERE id LIKE $1 FOR UPDATE", s.conversation.Agent.ID+"/%")
	runID = s.send(newJob("append"))
	blocked()
	return runID, s.holder(s.T, runID), unblock
}

func (s *scene) requireOneWrite(runID string) {
	s.conversation.Completed(runID)
	require.Len(s, s.conversation.Agent.Revisions(logFile(s.conversation.ID)), 2, "the file's creation and the run's write")
}

func killAfterAWrite(s *scene) {
	runID, holder, unblock := s.stuckAfterAWrite()

	holder.Kill()
	unblock()

	s.requireOneWrite(runID)
	holder.start()
}

func killAfterAnEffect(s *scene) {
	j := newJob("post")
	post := s.world.pausePost(j)
	runID, holder := s.sendUntil(j, post)
	blocked, unblock := s.block(s.T, "SELECT FROM conversations WHERE id = $1 FOR UPDATE", s.conversation.ID)
	post.release()
	blocked()

	holder.Kill()
	unblock()

	require.True(s, s.conversation.Completed(runID).Results[0].GetOutcomeUnknown())
	require.Equal(s, 1, s.world.posted(j.token))
	holder.start()
}

// thaw lets a frozen runner go on after its run has ended elsewhere, and requires that it adds nothing.
func (s *scene) thaw(frozen *service, runID string) {
	const events = "SELECT count(*) FROM events WHERE run_id = $1"
	before := value[int](s.T, s.cluster, events, runID)
	frozen.Signal(syscall.SIGCONT)
	frozen.await(`no longer this runner's" run=` + runID)
	require.Equal(s, before, value[int](s.T, s.cluster, events, runID))
}

func freezeBeforeAnIntent(s *scene) {
	j := newJob("post")
	step := s.world.pauseModel(j, 0)
	runID, holder := s.sendUntil(j, step)

	holder.freeze()
	step.release()
	s.conversation.Completed(runID)

	s.thaw(holder, runID)
	require.Equal(s, 1, s.world.posted(j.token), "only the new holder ran the tool")
}

func freezeDuringAnEffect(s *scene) {
	j := newJob("post")
	post := s.world.pausePost(j)
	runID, holder := s.sendUntil(j, post)

	holder.freeze()
	require.True(s, s.conversation.Completed(runID).Results[0].GetOutcomeUnknown())
	post.release()

	s.thaw(holder, runID)
}

func freezeInATransaction(s *scene) {
	runID, holder, unblock := s.stuckAfterAWrite()

	holder.freeze()
	unblock()
	s.requireOneWrite(runID)

	s.thaw(holder, runID)
}

func TestRunThatKillsItsRunnerFailsAlone(t *testing.T) {
	t.Parallel()
	s := startCluster(t, options{runners: 1, lease: 2 * time.Second}).newScene(t, nil)
	runner, agent := s.runners[0], s.conversation.Agent
	// The neighbours can't finish, so each death of the runner is a strike against them too.
	hold := s.world.holdEveryAnswer()
	neighbours := map[string]*warrentest.Conversation{}
	for range 5 {
		conversation := s.converse(agent)
		runID := s.sendTo(conversation, newJob(), nil)
		neighbours[runID] = conversation
		s.eventually(t, "SELECT commits > 0 FROM runs WHERE id = $1", runID)
	}

	killer := s.conversation.Send(newJob("crash").message(s.conversation.ID))
	for deaths := 1; deaths <= 5; deaths++ {
		_, err := runner.Wait(warrentest.Context(t))
		require.NoError(t, err)
		if deaths == 3 {
			hold.Release() // From here on they are tried one at a time, and may come before the killer.
		}
		runner.start()
	}

	require.Contains(t, s.conversation.Ended(killer).Failure.GetMessage(), "died 5 times in a row")
	for runID, conversation := range neighbours {
		conversation.Completed(runID)
	}
}
