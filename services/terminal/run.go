package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/run"
	"warren/services/terminal/internal/localfile"
	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/script"
	"warren/services/terminal/internal/talk"
)

// inputReminder is how long standard input may take before the user is told what is being waited for.
const inputReminder = 5 * time.Second

// usagePatience is how long the outcome waits for the count of its tokens.
const usagePatience = 10 * time.Second

type runCommand struct {
	threadFlags
	Text           []string      `arg:"" optional:"" help:"The message. Whatever is piped in is added to it."`
	NoStdin        bool          `short:"n" help:"Leave standard input alone, as in a loop that reads it."`
	Timeout        time.Duration `default:"1h" help:"Stop the run after this long. 0 is no limit."`
	OnApproval     script.Policy `default:"stop" enum:"stop,deny,wait" help:"When a call needs approval: stop the run, deny the call and go on, or wait for an answer in the console."`
	IdempotencyKey string        `placeholder:"TEXT" help:"With the same key and message, a later command prints the first one's outcome and starts nothing."`
	JSON           bool          `help:"Print the outcome as JSON."`
	remote
}

// runReport is what --json prints.
type runReport struct {
	Status         string   `json:"status"`
	Answer         string   `json:"answer"`
	Failure        asJSON   `json:"failure"`
	Approvals      []asJSON `json:"approvals"`
	Usage          asJSON   `json:"usage"`
	AgentID        string   `json:"agentId"`
	ConversationID string   `json:"conversationId"`
	RunID          string   `json:"runId"`
}

func (c runCommand) Validate() error {
	switch key := c.IdempotencyKey; {
	case c.Timeout < 0:
		return errNegativeLimit
	case len(key) > run.MaxKeyLength, key != strings.TrimSpace(key), strings.ContainsFunc(key, unicode.IsControl):
		// A header can't carry these, or loses them.
		return fmt.Errorf("--idempotency-key must be one line of at most %d bytes, with no space or line end around it", run.MaxKeyLength)
	case key != "" && c.Continue:
		return errors.New("--idempotency-key holds in one conversation, and the latest may be another next time; give --conversation")
	}
	return nil
}

func (c runCommand) Run(ctx context.Context, api client.Client) error {
	ctx, cancel := withTimeLimit(ctx, c.Timeout)
	defer cancel()
	thread, outcome, err := c.send(ctx, api)
	switch {
	case err != nil && timedOut(ctx):
		return gaveUp(c.Timeout, err)
	case err != nil && ctx.Err() != nil && outcome.RunID != "":
		return exitError{exitInterrupted, err}
	case err != nil:
		return err
	case outcome.Status == script.Abandoned && timedOut(ctx):
		outcome.Status = "timed_out"
	case outcome.Status == script.Abandoned:
		outcome.Status = "interrupted"
	}
	return cmp.Or(c.print(ctx, thread, outcome), c.verdict(outcome))
}

func (c runCommand) send(ctx context.Context, api client.Client) (*talk.Thread, script.Outcome, error) {
	text, err := c.message(ctx)
	if err != nil {
		return nil, script.Outcome{}, err
	}
	thread, attached, err := c.open(ctx, api)
	if err != nil {
		return nil, script.Outcome{}, err
	}
	message := talk.Message{Text: text, Attachments: attached, Key: c.IdempotencyKey}
	outcome, err := script.Run(ctx, thread, message, c.OnApproval, func(notice string) { tell("%s", notice) })
	return thread, outcome, err
}

func (c runCommand) message(ctx context.Context) (string, error) {
	text := strings.Join(c.Text, " ")
	if !c.NoStdin && !screen.IsTerminal(os.Stdin) {
		reminder := time.AfterFunc(inputReminder, func() { tell("Waiting for standard input to end. --no-stdin leaves it alone.") })
		piped, err := localfile.ReadText(ctx, localfile.Standard, run.MaxTextSize)
		if reminder.Stop(); ctx.Err() != nil {
			return "", fmt.Errorf("standard input did not end: %w", context.Cause(ctx))
		} else if err != nil {
			return "", failure(exitUsage, "%w; send it as a file, with --attach", err)
		}
		text = strings.Trim(text+"\n\n"+piped, "\r\n")
	}
	switch {
	case strings.TrimSpace(text) == "" && len(c.Attach) == 0:
		return "", failure(exitUsage, "give a message, as an argument or on standard input")
	case !utf8.ValidString(text):
		return "", failure(exitUsage, "the message is not UTF-8 text")
	case len(text) > run.MaxTextSize:
		return "", failure(exitUsage, "a message may have at most %d MiB of text; send it as a file, with --attach", run.MaxTextSize>>20)
	}
	return text, nil
}

func (c runCommand) print(ctx context.Context, thread *talk.Thread, outcome script.Outcome) error {
	if !c.JSON {
		if outcome.Status != "completed" {
			return nil
		}
		_, err := fmt.Println(strings.TrimRight(screen.Clean(outcome.Answer), "\n"))
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), usagePatience)
	defer cancel()
	var ended warrenv1.Run
	_ = thread.API.Call(ctx, http.MethodGet, "/runs/"+outcome.RunID, nil, &ended) // The answer matters more than its usage, which is then null.
	return printJSON(runReport{
		Status: outcome.Status, Answer: outcome.Answer, Failure: asJSON{outcome.Failure}, Approvals: allAsJSON(outcome.Asked), Usage: asJSON{ended.GetUsage()},
		AgentID: thread.Agent.GetId(), ConversationID: thread.ID, RunID: outcome.RunID,
	})
}

func (c runCommand) verdict(outcome script.Outcome) error {
	switch outcome.Status {
	case "completed":
		return nil
	case "cancelled":
		return failure(exitCancelled, "the run was cancelled")
	case script.NeedsApproval:
		return failure(exitNeedsApproval, "the run was stopped, since this needs approval: %s; answer \"always\" to it in `warren chat`, or see --on-approval", script.Call(outcome.Asked[0]))
	case "timed_out":
		return failure(exitTimedOut, "the run was stopped after %s", c.Timeout)
	case "interrupted":
		return failure(exitInterrupted, "interrupted, so the run was stopped")
	}
	return fmt.Errorf("the run failed: %s (%s)", outcome.Failure.GetMessage(), outcome.Failure.GetReason())
}
