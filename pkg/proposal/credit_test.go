package proposal_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/id"
	"warren/pkg/proposal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestCreditsAreReadForOnePageOnly(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, q, desk := accesstest.User(t, st, "ada"), st.Write(), proposal.Desk{Store: st}
		agent := accesstest.Agent(ctx, t, st)
		for i, version := range []int32{1, 2, 2, 3} {
			proposalID := id.New()
			require.NoError(t, q.CreateProposal(ctx, db.CreateProposalParams{ID: proposalID, AgentID: agent.ID(), AuthorID: agent.Principal()}))
			require.NoError(t, q.CloseProposal(ctx, db.CloseProposalParams{ID: proposalID, State: string(proposal.Accepted), RevisionID: fmt.Sprint("r", i)}))
			require.NoError(t, q.SetProposalVersion(ctx, db.SetProposalVersionParams{ID: proposalID, Version: version}))
		}

		ofRevisions, err := desk.CreditRevisions(ctx, agent, []string{"r1", "another"})
		require.NoError(t, err)
		require.Equal(t, map[string]string{"r1": "ada"}, ofRevisions)
		ofVersions, err := desk.CreditVersions(ctx, agent, []int32{2})
		require.NoError(t, err)
		require.Equal(t, map[int32][]string{2: {"ada"}}, ofVersions)
		ofRevisions, err = desk.CreditRevisions(ctx, agent.AtMost(access.Fork), []string{"r1"})
		require.NoError(t, err)
		require.Empty(t, ofRevisions)
	})
}
