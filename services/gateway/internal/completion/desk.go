package completion

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/agent"
	"warren/services/gateway/internal/watch"
)

// Desk turns requests into ordinary runs.
type Desk struct {
	Store         *store.Store
	Access        *access.Checker
	Agents        *agent.Catalog
	Conversations *conversation.Store
	Workspaces    *workspace.Opener
	Queue         *run.Queue
	Watches       *watch.Hub
	PublicURL     *url.URL
	Log           *slog.Logger
}

// Completion is a request whose run is under way.
type Completion struct {
	// RunID is the latest run that has the message.
	RunID string

	desk         *Desk
	conversation access.Conversation
	// seq is the event that holds the message.
	seq     int64
	digests digests
	aside   bool
}

const readBatch = 200

var (
	errMovedOn = errors.New("the history is not where a conversation stands")
	errTwin    = fault.New(fault.Conflict, "request_in_progress", "a request with this Idempotency-Key has just begun; send this one again")
)

// Begin queues a request's run, or finds the one that an earlier try of it began.
func (d *Desk) Begin(ctx context.Context, request Request) (*Completion, error) {
	proof, err := d.find(ctx, request.Model)
	if err != nil {
		return nil, err
	}
	if request.Aside = request.Aside || strings.HasSuffix(request.Model, AsideSuffix); request.Aside {
		request.Key = "" // No conversation stays to keep one.
	}
	c := &Completion{desk: d, aside: request.Aside, digests: digestsOf(request, proof.ID(), proof.Principal(), access.Anyone(ctx).TokenID)}
	if rejoined, err := c.rejoin(ctx, request); rejoined || err != nil {
		return c, err
	}
	if err = c.proceed(ctx, request); errors.Is(err, errMovedOn) {
		err = c.start(ctx, proof, request)
	}
	return c, err
}

// proceed sends the last message to the conversation that the rest came from.
func (c *Completion) proceed(ctx context.Context, request Request) error {
	rows, err := c.desk.Store.Read().CompletionsAnswered(ctx, c.digests.before)
	if err != nil {
		return fmt.Errorf("look up a history: %w", err)
	}
	// Two chats that read alike may differ in what their tools found.
	if len(rows) != 1 {
		return errMovedOn
	}
	last := rows[0]
	if c.conversation, err = c.desk.Access.Conversation(ctx, last.ConversationID, access.Use); err != nil {
		return err
	}
	if moved, err := c.happenedAfter(ctx, last.Seq, isPersonsMessage); moved || err != nil {
		return cmp.Or(err, errMovedOn)
	}
	err = c.send(ctx, request, func(tx *db.Queries) error {
		if seq, err := tx.LastCompletionSeq(ctx, last.ConversationID); err != nil || seq != last.Seq {
			return cmp.Or(err, errMovedOn)
		}
		return nil
	})
	if refusal, ok := fault.As(err); ok && refusal.Reason == "conversation_full" {
		return errMovedOn
	}
	return err
}

func isPersonsMessage(event journal.Event) bool {
	return event.UserMessage != nil && event.UserMessage.Report == nil && event.UserMessage.RetryOf == ""
}

func (c *Completion) happenedAfter(ctx context.Context, seq int64, matches func(journal.Event) bool) (bool, error) {
	for ; ; seq += readBatch {
		events, err := c.desk.Conversations.After(ctx, c.conversation, seq, readBatch)
		if slices.ContainsFunc(events, matches) {
			return true, nil
		}
		if len(events) < readBatch {
			return false, err
		}
	}
}

// start makes a conversation of the whole history.
func (c *Completion) start(ctx context.Context, with access.Agent, request Request) error {
	var mode permission.Mode
	if c.aside {
		mode = permission.Explore
	}
	created, err := c.desk.Conversations.Create(ctx, with, "", string(mode), c.aside)
	if err != nil {
		return err
	}
	if c.conversation, err = c.desk.Access.Conversation(ctx, created.ID, access.Use); err != nil {
		return err
	}
	if err = c.seed(ctx, request.Turns[:len(request.Turns)-1]); err == nil {
		err = c.send(ctx, request, func(*db.Queries) error { return nil })
	}
	// A refusal leaves nothing behind. After anything else, the message may have been stored.
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
		return cmp.Or(c.desk.Conversations.Delete(ctx, c.conversation), err)
	}
	return err
}

func (c *Completion) seed(ctx context.Context, turns []Turn) (err error) {
	history := make([]run.Earlier, len(turns))
	for i, turn := range turns {
		history[i].Answer = turn.Answer
		if history[i].Message, err = c.messageOf(ctx, turn); err != nil {
			return err
		}
	}
	return c.desk.Queue.Seed(ctx, c.conversation, history)
}

// send stores the request's digest with its message, so that no run exists that a retry could miss.
func (c *Completion) send(ctx context.Context, request Request, admit func(*db.Queries) error) error {
	message, err := c.messageOf(ctx, request.Turns[len(request.Turns)-1])
	if err != nil {
		return err
	}
	message.Instructions = request.Instructions
	message.Admit = func(tx *db.Queries) (err error) {
		if err = admit(tx); err != nil {
			return err
		}
		c.seq, err = tx.CreateCompletion(ctx, db.CreateCompletionParams{ConversationID: c.conversation.ID(), Asked: c.digests.asked, Keyed: request.Key != ""})
		if store.NoRows(err) {
			return errTwin
		}
		return err
	}
	c.RunID, err = c.desk.Queue.Send(ctx, c.conversation, message)
	return err
}

// messageOf saves a turn's files under names that depend on their contents, so that each is saved once.
func (c *Completion) messageOf(ctx context.Context, turn Turn) (run.Message, error) {
	message, files := run.Message{Text: turn.Text}, c.desk.Workspaces.Open(c.conversation.Agent())
	for _, file := range turn.Files {
		path := fmt.Sprintf("uploads/%.12s-%s", file.version(), file.Name)
		saved, err := files.File(ctx, path)
		if fault.Is(err, fault.NotFound) || err == nil && saved.Version != file.version() {
			saved, err = files.Put(ctx, path, vfs.AnyVersion, bytes.NewReader(file.Content))
		}
		if err != nil {
			return message, err
		}
		message.Attachments = append(message.Attachments, saved.Path)
	}
	return message, nil
}
