package lesson

import (
	"context"
	"slices"

	"warren/pkg/notice"
	"warren/pkg/store/db"
)

// noticeWaiting is about a workspace, so a user has one for each agent however many lessons wait.
const noticeWaiting notice.Kind = "lesson_waiting"

func postWaiting(ctx context.Context, tx *db.Queries, agentID, userID, treeID string, about subject) error {
	return notice.Post(ctx, tx, userID, notice.Notice{
		Kind: noticeWaiting, AgentID: agentID, SubjectID: treeID, SubjectName: about.name(), Detail: string(about.kind),
	})
}

// withdrawWaiting removes the notice once nothing waits.
func withdrawWaiting(ctx context.Context, tx *db.Queries, treeID string) error {
	held, err := tx.HeldLessons(ctx, treeID)
	if err != nil || slices.ContainsFunc(held, func(row db.Lesson) bool { return row.State == string(Waiting) }) {
		return err
	}
	return notice.Withdraw(ctx, tx, treeID)
}
