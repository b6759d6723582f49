//go:build faults

package faults

import (
	"crypto/rand"
	"net/http"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

const proposedFiles = "SELECT count(*) FROM file_versions WHERE tree_id = $1 AND path LIKE 'skills/report/%'"

// killDuringAnAccept stops it once the files are written and the proposal is not yet closed.
func killDuringAnAccept(s *scene) {
	review := s.proposal()
	blocked, unblock := s.block(s.T, "SELECT FROM proposals WHERE id = $1 FOR UPDATE", review.ID)
	answered := s.acceptInVain(review)
	blocked()

	s.gateways[0].Kill()

	require.Error(s, warrentest.Await(s.T, "the accept to fail", answered))
	// The commit was sent with the statement that is held. PostgreSQL would go on to it, as in killAfterAnAccept, unless it loses the session.
	require.True(s, value[bool](s.T, s.cluster,
		"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '-- name: CloseProposal%'"))
	unblock()
	require.Zero(s, value[int](s.T, s.cluster, proposedFiles, s.conversation.Agent.ID))
	s.acceptAgain(review, "open")
}

// killAfterAnAccept holds the commit itself, which PostgreSQL then completes with nobody left to answer.
func killAfterAnAccept(s *scene) {
	review := s.proposal()
	// A deferred trigger runs as part of the commit.
	_, err := s.db.Exec(s.Context(), `
		CREATE FUNCTION hold_commit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7, 7); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER hold_commit AFTER UPDATE ON proposals INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hold_commit()`)
	require.NoError(s, err)
	blocked, unblock := s.block(s.T, "SELECT pg_advisory_xact_lock(7, 7)")
	answered := s.acceptInVain(review)
	blocked()

	s.gateways[0].freeze()
	unblock()
	s.eventually(s.T, "SELECT state = 'accepted' FROM proposals WHERE id = $1", review.ID)
	s.gateways[0].Kill()

	require.Error(s, warrentest.Await(s.T, "the accept to fail", answered))
	_, err = s.db.Exec(s.Context(), "DROP FUNCTION hold_commit CASCADE")
	require.NoError(s, err)
	s.acceptAgain(review, "accepted")
}

// proposal returns the owner's view of one that has two files.
func (s *scene) proposal() warrentest.Proposal {
	owner, name := s.conversation.Agent, rand.Text()
	owner.Must(http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: name, Password: warrentest.Password}, nil)
	author := owner.Share(owner.As(name), "run")
	author.Put("skills/report/SKILL.md", "Add up the totals.")
	author.Put("skills/report/run.sh", "true")
	return author.Propose("skills/report").For(owner.User)
}

func (s *scene) acceptInVain(review warrentest.Proposal) <-chan error {
	answered := make(chan error, 1)
	go func() { answered <- review.Call(s.Context(), http.MethodPost, review.Path("/accept"), nil, nil) }()
	return answered
}

// acceptAgain is what an editor does who got no answer.
func (s *scene) acceptAgain(review warrentest.Proposal, state string) {
	owner := s.via(s.gateways[1]).Agent
	review = review.For(owner.User)
	require.Equal(s, state, review.Get().GetProposal().GetState())
	review.Must(http.MethodPost, review.Path("/accept"), nil, nil)
	require.Equal(s, "accepted", review.Get().GetProposal().GetState())
	require.Equal(s, 2, value[int](s.T, s.cluster, proposedFiles, owner.ID))
	require.Len(s, owner.Revisions("skills/report/run.sh"), 1)
	require.Equal(s, "Add up the totals.", owner.File("skills/report/SKILL.md"))
	s.gateways[0].start()
}
