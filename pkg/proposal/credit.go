package proposal

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/store/db"
)

// CreditRevisions names the author of the proposal that each revision accepted, if it did. It is empty for anyone but an editor.
func (d Desk) CreditRevisions(ctx context.Context, agent access.Agent, revisionIDs []string) (map[string]string, error) {
	if agent.Level() < access.Edit || len(revisionIDs) == 0 {
		return nil, nil
	}
	ids, _ := json.Marshal(revisionIDs) // Strings always have a JSON form.
	rows, err := d.Store.Read().ProposersOfRevisions(ctx, db.ProposersOfRevisionsParams{AgentID: agent.ID(), Ids: string(ids)})
	if err != nil {
		return nil, fmt.Errorf("list the proposers of revisions: %w", err)
	}
	names := map[string]string{}
	for _, row := range rows {
		names[row.RevisionID] = row.Username
	}
	return names, nil
}

// CreditVersions does the same for the proposals that each version was the first to publish. The numbers are those of one page.
func (d Desk) CreditVersions(ctx context.Context, agent access.Agent, numbers []int32) (map[int32][]string, error) {
	if agent.Level() < access.Edit || len(numbers) == 0 {
		return nil, nil
	}
	rows, err := d.Store.Read().ProposersOfVersions(ctx, db.ProposersOfVersionsParams{AgentID: agent.ID(), Oldest: slices.Min(numbers), Newest: slices.Max(numbers)})
	if err != nil {
		return nil, fmt.Errorf("list the proposers of versions: %w", err)
	}
	names := map[int32][]string{}
	for _, row := range rows {
		if !slices.Contains(names[row.Version], row.Username) {
			names[row.Version] = append(names[row.Version], row.Username)
		}
	}
	return names, nil
}
