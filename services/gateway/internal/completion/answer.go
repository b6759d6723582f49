package completion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/telemetry"
	"warren/services/gateway/internal/watch"
)

// Client is who waits for an answer.
type Client struct {
	// Stream, unless nil, is given the text as it comes, and "" every few seconds. If it fails, the client has left.
	Stream func(text string) error
	// Permitted fails once the client may wait no longer.
	Permitted func(context.Context) error
	// CredentialID is as in [watch.Viewer].
	CredentialID string
}

// Answer is what a run came to, or has come to while it waits for approval.
type Answer struct {
	ConversationID, RunID string
	Status                journal.Status
	// Text is all that the agent said, also between its tool calls.
	Text  string
	Stop  model.Stop
	Usage model.Usage
}

// tidyPatience bounds what is done for a client that has left.
const tidyPatience = 10 * time.Second

var (
	// ErrStopping as the cause of a context's end leaves the run going, for a retry to rejoin.
	ErrStopping = fault.New(fault.Unavailable, "unavailable", "this gateway is stopping; the run goes on, and the same request again gets its answer")

	errCancelled = &journal.Failure{Reason: "run_cancelled", Message: "the run was cancelled"}
	errDone      = errors.New("the answer is whole")
)

// Answer waits until the run ends or asks for approval. The end of ctx cancels it.
// A run that fails gives a [*journal.Failure].
func (c *Completion) Answer(ctx context.Context, client Client) (Answer, error) {
	f := &follower{Completion: c, client: client}
	err := c.desk.Watches.Follow(telemetry.Untraced(ctx), watch.Viewer{Conversation: c.conversation, CredentialID: client.CredentialID}, c.seq-1, f)
	var answer Answer
	if errors.Is(err, errDone) {
		answer, err = f.answer(ctx)
	}
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
	}
	left := f.left || ctx.Err() != nil && !errors.Is(err, ErrStopping)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tidyPatience)
	defer cancel()
	var untidy error
	switch shown := f.text.all.String()[:f.text.shown]; {
	case c.aside:
		// A run that is cancelled first pays for what it has used.
		untidy = errors.Join(c.cancel(ctx), c.desk.Conversations.Delete(ctx, c.conversation))
	case left:
		untidy = errors.Join(c.settle(ctx, gaveNothing, shown), c.cancel(ctx))
	case err != nil:
		untidy = c.settle(ctx, gaveError, shown)
	default:
		untidy = c.settle(ctx, gaveAnswer, answer.Text)
	}
	if untidy != nil {
		c.desk.Log.WarnContext(ctx, "tidying after a completion failed", "run", c.RunID, "error", untidy)
	}
	return answer, err
}

func (c *Completion) cancel(ctx context.Context) error {
	proof, err := c.desk.Access.Run(ctx, c.RunID, access.Keep)
	if err == nil {
		_, err = c.desk.Queue.Cancel(ctx, proof)
	}
	return err
}

// follower is a [watch.Client] for one message, through every run that has had it.
type follower struct {
	*Completion
	client Client

	runs  []string
	text  text
	stop  model.Stop
	ended *journal.RunEnded
	// asking has the requests for approval that are open, and held means that another run's is in the way.
	asking []*journal.ApprovalRequested
	held   bool
	left   bool
}

func (f *follower) Event(event journal.Event) error {
	if event.Seq == f.seq || event.UserMessage != nil && event.UserMessage.RetryOf == f.runs[0] {
		f.runs, f.ended, f.asking = append(f.runs, event.RunID), nil, nil
	}
	switch {
	case !f.follows(event.RunID):
	case event.AssistantMessage != nil && event.AssistantMessage.Stop != journal.StopInterrupted:
		f.text.finish(event.AssistantMessage.Message.Text())
		f.stop = event.AssistantMessage.Stop
	case event.ApprovalRequested != nil:
		f.asking = append(f.asking, event.ApprovalRequested)
	case event.ApprovalDecided != nil:
		f.asking = slices.DeleteFunc(f.asking, func(request *journal.ApprovalRequested) bool { return request.ID == event.ApprovalDecided.ID })
	case event.RunEnded != nil:
		f.ended = event.RunEnded
	}
	return nil
}

func (f *follower) follows(runID string) bool {
	return len(f.runs) > 0 && runID == f.runs[len(f.runs)-1]
}

func (f *follower) Preview(preview *bus.Preview) error {
	if f.client.Stream == nil || !f.follows(preview.RunID) {
		return nil
	}
	if preview.Index == 0 {
		f.text.restart()
	}
	for _, delta := range preview.Deltas {
		if delta.Kind == model.DeltaText {
			f.text.add(delta.Text)
		}
	}
	return nil
}

// Flush is where the answer ends, since only here has the journal been read to its end.
func (f *follower) Flush() error {
	waits := f.ended == nil && (f.held || len(f.asking) > 0)
	if waits {
		f.text.note(f.whatWaits())
	}
	if f.client.Stream != nil && f.text.shown < f.text.all.Len() {
		if err := f.stream(f.text.unshown()); err != nil {
			return err
		}
	}
	if waits || f.ended != nil {
		return errDone
	}
	return nil
}

func (f *follower) stream(text string) error {
	err := f.client.Stream(text)
	f.left = err != nil
	return err
}

func (f *follower) Check(ctx context.Context) error {
	if err := f.client.Permitted(ctx); err != nil {
		return err
	}
	_, err := f.desk.Access.Conversation(ctx, f.conversation.ID(), access.Use)
	return err
}

func (f *follower) Tick(ctx context.Context) (err error) {
	// A subagent's request is in its own journal.
	if f.held, err = f.desk.Store.Read().ConversationAwaitsApproval(ctx, f.conversation.ID()); err != nil {
		return fmt.Errorf("look for requests for approval: %w", err)
	}
	if f.client.Stream == nil {
		return nil
	}
	return f.stream("")
}

// whatWaits names only tools. Their arguments are the model's text, and are shown where they can't pass for Warren's.
func (f *follower) whatWaits() string {
	var tools []string
	for _, request := range f.asking {
		tools = append(tools, "`"+request.Asked.Tool+"`")
	}
	slices.Sort(tools)
	return fmt.Sprintf("[Waiting for your approval of %s. Decide at %s and then write here again. Writing before you decide withdraws the request.]",
		cmp.Or(strings.Join(slices.Compact(tools), ", "), "a tool call"), f.desk.PublicURL.JoinPath("agents", f.conversation.Agent().ID(), "chat", f.conversation.ID()))
}

func (f *follower) answer(ctx context.Context) (Answer, error) {
	answer := Answer{ConversationID: f.conversation.ID(), RunID: f.RunID, Status: journal.AwaitingApproval, Text: f.text.all.String()}
	if f.ended != nil {
		if f.ended.Status != journal.Completed {
			return Answer{}, cmp.Or(f.ended.Failure, errCancelled)
		}
		answer.Status, answer.Stop = journal.Completed, f.stop
	}
	for _, runID := range f.runs {
		proof, err := f.desk.Access.Run(ctx, runID, access.Keep)
		if err != nil {
			return Answer{}, err
		}
		found, err := f.desk.Queue.Get(ctx, proof)
		if err != nil {
			return Answer{}, err
		}
		answer.Usage.Input += found.Usage.Input
		answer.Usage.CacheRead += found.Usage.CacheRead
		answer.Usage.Output += found.Usage.Output
	}
	return answer, nil
}
