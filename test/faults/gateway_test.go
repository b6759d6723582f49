//go:build faults

package faults

import (
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/test/warrentest"
)

func killGateway(s *scene) {
	dying, other := s.gateways[0], s.via(s.gateways[1])
	j := newJob("append", "post")
	watcher := s.conversation.Watch(0)
	runID := s.conversation.Send(j.message(s.conversation.ID), "Idempotency-Key", j.token)

	dying.Kill()

	s.ledger.record(func() { s.ledger.runs[runID] = j })
	require.Equal(s, runID, other.Send(j.message(s.conversation.ID), "Idempotency-Key", j.token), "a client that missed the answer sends again")
	var broken error
	for broken == nil {
		_, broken = watcher.Next()
	}
	require.NotErrorIs(s, broken, client.ErrOutOfOrder)
	require.Equal(s, j.answer(), other.Watch(watcher.Last).Ended(runID).Text)
	s.load.goesOn(s.T, 6)
	dying.start()
}

func twoTabs(s *scene) {
	tabs := []*warrentest.Watcher{s.via(s.gateways[0]).Watch(0), s.via(s.gateways[1]).Watch(0)}
	first, second := newJob("read"), newJob()
	answer := s.world.pauseModel(first, 1)
	runID, holder := s.sendUntil(first, answer)
	tabs[1].Previewed("Done with ")
	require.NoError(s, tabs[1].Close())
	answer.release()
	s.conversation.Completed(runID)
	before := tabs[1].Events
	tabs[1] = s.via(s.gateways[1]).Watch(tabs[1].Last)
	holder.stop()

	answer = s.world.pauseModel(second, 0)
	runID, _ = s.sendUntil(second, answer)
	for _, tab := range tabs {
		tab.Until(func() bool { return tab.Preview == "Done with " && tab.Events[len(tab.Events)-1].GetRunId() == runID })
	}
	answer.release()

	tabs[0].Ended(runID)
	tabs[1].Ended(runID)
	require.Len(s, tabs[0].Events, len(before)+len(tabs[1].Events))
	holder.start()
}

func cancelElsewhere(s *scene) {
	j := newJob()
	answer := s.world.pauseModel(j, 0)
	runID := s.conversation.Send(j.message(s.conversation.ID))
	warrentest.Await(s.T, "the model", answer.hold.Reached())

	s.via(s.gateways[1]).Agent.Must(http.MethodPost, "/runs/"+runID+"/cancel", nil, nil)

	warrentest.Await(s.T, "the model call to be dropped", answer.hold.Abandoned())
	require.Equal(s, "cancelled", s.conversation.Ended(runID).Status)
	// The checker expects every run that it finds to have completed.
	s.conversation.Agent.Must(http.MethodDelete, s.conversation.Path(""), nil, nil)
}

func twoWriters(s *scene) {
	agent := s.conversation.Agent
	for round := range 20 {
		base := agent.Put("contested", fmt.Sprint("round ", round))
		failures := make([]error, 2)
		var writers sync.WaitGroup
		for i, gateway := range s.gateways {
			writers.Go(func() {
				_, _, failures[i] = s.via(gateway).Agent.Raw(s.Context(), http.MethodPut, client.FilePath(agent.ID, "contested"), fmt.Append(nil, i), "If-Match", base)
			})
		}
		writers.Wait()

		winner := map[bool]int{true: 0, false: 1}[failures[0] == nil]
		require.NoError(s, failures[winner])
		told, _ := errors.AsType[*client.Error](failures[1-winner])
		require.NotNil(s, told, "both writers won")
		require.Equal(s, "file_changed", told.Reason)
		require.Equal(s, fmt.Sprint(winner), agent.File("contested"))
	}
}

func (s *scene) addModel(config *warrenv1.ModelConfig) *string {
	var created warrenv1.Model
	s.conversation.Agent.Must(http.MethodPost, "/models", &warrenv1.CreateModelRequest{Config: config}, &created)
	return &created.Id
}
