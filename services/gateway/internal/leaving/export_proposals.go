package leaving

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/proposal"
)

// exportProposals has the user's own, with the files that they sent, since their copies may have stepped aside.
func (d *Desk) exportProposals(ctx context.Context, out archive, folder string, agent access.Agent) error {
	desk := proposal.Desk{Store: d.Store, Workspaces: d.Workspaces}
	own, err := desk.List(ctx, agent.AtMost(access.Use), "", "", all)
	for i := 0; err == nil && i < len(own); i++ {
		err = d.exportProposal(ctx, out, folder+"/"+own[i].ID+"/", desk, own[i].ID)
	}
	return err
}

func (d *Desk) exportProposal(ctx context.Context, out archive, folder string, desk proposal.Desk, proposalID string) error {
	proof, err := d.Access.Proposal(ctx, proposalID)
	if err != nil {
		return err
	}
	details, err := desk.Get(ctx, proof)
	if err != nil {
		return err
	}
	comments := make([]map[string]any, len(details.Comments))
	for i, comment := range details.Comments {
		comments[i] = map[string]any{"author": comment.AuthorName, "text": comment.Text, "createdAt": comment.Created}
	}
	about := map[string]any{"title": details.Title, "state": details.State, "version": details.Version, "createdAt": details.Created, "comments": comments}
	if err := out.addJSON(folder+"proposal.json", about); err != nil {
		return err
	}
	files, err := desk.Sent(ctx, proof)
	for i := 0; err == nil && i < len(files); i++ {
		files[i].Modified = details.Created // What is pinned has no time of its own.
		err = out.addFile(ctx, folder+files[i].Path, files[i])
	}
	return err
}
