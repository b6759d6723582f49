package proposal

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/notice"
	"warren/pkg/store/db"
)

const (
	noticeOpened    notice.Kind = "proposal_opened"
	noticeCommented notice.Kind = "proposal_commented"
	noticeDeclined  notice.Kind = "proposal_declined"
	noticeAccepted  notice.Kind = "proposal_accepted"
	noticePublished notice.Kind = "proposal_published"
)

func tell(ctx context.Context, tx *db.Queries, row db.Proposal, kind notice.Kind, userID string) error {
	return notice.Post(ctx, tx, userID, notice.Notice{Kind: kind, AgentID: row.AgentID, SubjectID: row.ID, SubjectName: row.Title})
}

func tellEditors(ctx context.Context, tx *db.Queries, row db.Proposal, kind notice.Kind, but string) error {
	editors, err := tx.NamedEditors(ctx, db.NamedEditorsParams{AgentID: row.AgentID, LeastLevel: int32(access.Edit), AuthorID: but})
	for i := 0; err == nil && i < len(editors); i++ {
		err = tell(ctx, tx, row, kind, editors[i].UserID)
	}
	return err
}
