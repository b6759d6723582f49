package proposal

import (
	"context"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Comment is something that the author or an editor has said, for all of them to read.
type Comment struct {
	ID, AuthorName, Text string
	Created              time.Time
}

// Comment adds one, in whatever state the proposal is.
func (d Desk) Comment(ctx context.Context, proof access.Proposal, text string) error {
	text, speaker := strings.TrimSpace(text), proof.Agent().Principal()
	if err := fault.CheckText("text", text, 1, MaxComment); err != nil {
		return err
	}
	return d.change(ctx, proof, access.Use, func(tx *db.Queries, row db.Proposal) error {
		if earlier, err := comments(ctx, tx, row.ID); err != nil {
			return err
		} else if len(earlier) >= MaxComments {
			return fault.New(fault.Conflict, "too_many_comments", "a proposal may have at most %d comments", MaxComments)
		}
		if err := tx.AddProposalComment(ctx, db.AddProposalCommentParams{ID: id.New(), ProposalID: row.ID, UserID: speaker, Body: text}); err != nil {
			return err
		}
		if proof.Authored() {
			return tellEditors(ctx, tx, row, noticeCommented, speaker)
		}
		return tell(ctx, tx, row, noticeCommented, row.AuthorID)
	})
}

func comments(ctx context.Context, q *db.Queries, proposalID string) ([]Comment, error) {
	rows, err := q.ProposalComments(ctx, proposalID)
	return store.Convert("comments", rows, err, func(row db.ProposalCommentsRow) Comment {
		return Comment{ID: row.ID, AuthorName: row.Username, Text: row.Body, Created: store.Time(row.CreatedAt)}
	})
}
