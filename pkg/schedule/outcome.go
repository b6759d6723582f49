package schedule

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"warren/pkg/channel"
	"warren/pkg/journal"
	"warren/pkg/notice"
	"warren/pkg/permission"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxFailures is how many unattended runs in a row may fail before a schedule is paused.
const maxFailures = 3

const (
	kindAnswered notice.Kind = "schedule_answered"
	kindDenied   notice.Kind = "schedule_denied"
	kindFailed   notice.Kind = "schedule_failed"
	kindMissed   notice.Kind = "schedule_missed"
	kindPaused   notice.Kind = "schedule_paused"
)

// Progress is a commit of a run that comes of a schedule.
type Progress struct {
	ScheduleID string
	// ConversationID is the one that the schedule began.
	ConversationID string
	// Delegated says that the run is a subagent's, and Replied that its end has been posted to the chat that asked.
	Unattended, Delegated, Replied bool
	Events                         []journal.Event
}

// Follow does what a commit means for its schedule, in that commit. So no crash can lose an answer or a notice.
func (p Progress) Follow(ctx context.Context, tx *db.Queries) error {
	for _, event := range p.Events {
		denied := p.Unattended && event.ToolResult != nil && event.ToolResult.Decision != nil && event.ToolResult.Decision.Behavior == permission.Deny
		if !denied && (event.RunEnded == nil || p.Delegated) {
			continue
		}
		row, err := tx.LockSchedule(ctx, p.ScheduleID)
		switch {
		case store.NoRows(err):
			return nil
		case err != nil:
		case denied:
			err = p.denied(ctx, tx, row, event.ToolResult.Decision.Tool)
		default:
			err = p.ended(ctx, tx, row, event)
		}
		if err != nil {
			return fmt.Errorf("follow a run of schedule %s: %w", p.ScheduleID, err)
		}
	}
	return nil
}

// denied tells of a firing's first denied call, and counts the rest.
func (p Progress) denied(ctx context.Context, tx *db.Queries, row db.Schedule, tool string) error {
	count, err := tx.CountDeniedCall(ctx, db.CountDeniedCallParams{ScheduleID: row.ID, ConversationID: p.ConversationID})
	if store.NoRows(err) {
		return nil
	}
	if err != nil || count > 1 {
		return err
	}
	if err := notify(ctx, tx, row, kindDenied, tool, p.ConversationID); err != nil {
		return err
	}
	return tellChat(ctx, tx, row, p.ConversationID, channel.Letter{Text: about(row, "was denied a call of `"+tool+"`, and goes on without it.")})
}

func (p Progress) ended(ctx context.Context, tx *db.Queries, row db.Schedule, event journal.Event) (err error) {
	ended := event.RunEnded
	if ended.Status == journal.Cancelled {
		return nil
	}
	posted := p.Replied
	if !posted && row.Host != "" {
		if posted, err = announce(ctx, tx, row, p.ConversationID, channel.Letter{Seq: event.Seq}); err != nil {
			return err
		}
	}
	if !p.Unattended {
		return nil
	}
	if ended.Failure == nil {
		row.Failures = 0
		if err := save(ctx, tx, row); err != nil || posted {
			return err
		}
		return notify(ctx, tx, row, kindAnswered, "", p.ConversationID)
	}
	if err := notify(ctx, tx, row, kindFailed, ended.Failure.Reason, p.ConversationID); err != nil {
		return err
	}
	if row.Failures++; row.Failures < maxFailures || !row.DueAt.Valid {
		return save(ctx, tx, row)
	}
	if err := pause(ctx, tx, row, byFailures, p.ConversationID); err != nil {
		return err
	}
	return tellChat(ctx, tx, row, p.ConversationID, channel.Letter{Text: about(row, fmt.Sprintf("has failed %d times in a row, and is paused until it is resumed.", maxFailures))})
}

// pause is for when Warren does it.
func pause(ctx context.Context, tx *db.Queries, row db.Schedule, why, conversationID string) error {
	row.DueAt, row.PausedFor = sql.NullInt64{}, why
	if err := save(ctx, tx, row); err != nil {
		return err
	}
	if err := record(ctx, tx, "schedule.pause", row); err != nil {
		return err
	}
	return notify(ctx, tx, row, kindPaused, why, conversationID)
}

func notify(ctx context.Context, tx *db.Queries, row db.Schedule, kind notice.Kind, detail, conversationID string) error {
	return notice.Post(ctx, tx, row.UserID, notice.Notice{
		Kind: kind, AgentID: row.AgentID, SubjectID: row.ID, SubjectName: row.Name, Detail: detail, ConversationID: conversationID,
	})
}

// about words a notice for a chat. The name is set as code, where it can't pass for Warren's words.
func about(row db.Schedule, what string) string {
	return "The schedule `" + strings.ReplaceAll(row.Name, "`", "'") + "` " + what
}
