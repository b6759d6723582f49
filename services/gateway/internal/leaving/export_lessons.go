package leaving

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/lesson"
	"warren/pkg/workspace"
)

// exportLessons has the changes of those that are not live, since no exported file shows them.
func (d *Desk) exportLessons(ctx context.Context, out archive, name string, agent access.Agent) error {
	feed := lesson.Feeds{Store: d.Store, Workspaces: d.Workspaces}.Of(agent)
	lessons, err := feed.List(ctx, "", "", all)
	if err != nil || len(lessons) == 0 {
		return err
	}
	entries := make([]map[string]any, len(lessons))
	for i, one := range lessons {
		var diffs []workspace.FileDiff
		if one.State != lesson.Live {
			if diffs, err = feed.Diff(ctx, one.ID, "", all); err != nil {
				return err
			}
		}
		patches := map[string]string{}
		for _, diff := range diffs {
			patches[diff.Path] = diff.Patch
		}
		entries[i] = map[string]any{
			"kind": one.Kind, "name": one.Name, "state": one.State, "reason": one.Reason,
			"conversationId": one.ConversationID, "createdAt": one.Created, "patches": patches,
		}
	}
	return out.addJSON(name, entries)
}
