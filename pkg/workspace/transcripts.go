package workspace

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"warren/pkg/access"
	"warren/pkg/blob"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

const transcriptSuffix = ".jsonl"

// transcripts shows each of the principal's conversations with the agent as a
// file, rendered from its journal when it is opened.
type transcripts struct {
	agent  access.Agent
	folder string
	q      *db.Queries
	// withTemporary is for the person. The agent is not to recall those.
	withTemporary bool
}

func (t *transcripts) file(ctx context.Context, path string) (vfs.File, error) {
	files, err := t.scan(ctx, path, path+"\x01", 1)
	if err != nil {
		return vfs.File{}, err
	}
	if len(files) == 0 {
		return vfs.File{}, noFile(path)
	}
	return files[0], nil
}

func (t *transcripts) scan(ctx context.Context, from, to string, most int) ([]vfs.File, error) {
	first, end := span(t.folder)
	if from = max(from, first); from >= end {
		return nil, nil
	}
	// Ids hold no dot, so at most one row sorts before from.
	fromID, _, _ := strings.Cut(from[len(first):], ".")
	rows, err := t.q.ConversationsByID(ctx, db.ConversationsByIDParams{
		AgentID: t.agent.ID(), UserID: t.agent.Principal(), FromID: fromID, WithTemporary: t.withTemporary, Most: int32(most + 1),
	})
	if err != nil {
		return nil, fmt.Errorf("list transcripts: %w", err)
	}
	var files []vfs.File
	for _, row := range rows {
		if path := first + row.ID + transcriptSuffix; from <= path && path < to && len(files) < most {
			files = append(files, vfs.File{
				Path: path, Mount: vfs.MountTranscripts, ReadOnly: true, Untrusted: row.Untrusted, Modified: store.Time(row.UpdatedAt),
				Open: func(ctx context.Context) (io.ReadSeekCloser, error) { return t.render(ctx, row.ID) },
			})
		}
	}
	return files, nil
}

func (t *transcripts) render(ctx context.Context, conversationID string) (io.ReadSeekCloser, error) {
	events, err := conversation.ReadAll(ctx, t.q, conversationID)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := journal.WriteTranscript(&text, conversation.Shown(t.agent.Level(), journal.Standing(events))); err != nil {
		return nil, err
	}
	return blob.Bytes(text.Bytes()), nil
}

func (t *transcripts) readOnly() error {
	return fault.New(fault.Conflict, "read_only", "%s holds transcripts, which can't be changed", t.folder)
}
