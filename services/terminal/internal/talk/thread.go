// Package talk is what `warren chat` and `warren run` share: sending messages
// exactly once, and following a conversation together with its subagents'.
package talk

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/workspace"
	"warren/services/terminal/internal/localfile"
)

// Thread is a conversation with an agent, which need not have been started.
type Thread struct {
	API   client.Client
	Agent *warrenv1.Agent
	// ID is empty until the first message, so that looking in leaves nothing behind.
	ID        string
	Temporary bool
}

// Message is what a person or a script says.
type Message struct {
	Text string
	// Attachments are paths that [Thread.Attach] returned.
	Attachments []string
	// Key makes sending the message again harmless, also from another process. It may be empty.
	Key string
}

// Send starts the conversation if need be, and returns the message's run. However often a connection breaks, there is only one of each.
func (t *Thread) Send(ctx context.Context, message Message) (runID string, _ error) {
	key := []string{"Idempotency-Key", cmp.Or(message.Key, rand.Text())}
	request := &warrenv1.SendMessageRequest{Text: message.Text, Attachments: message.Attachments, TimeZone: timeZone()}
	var sent warrenv1.SendMessageResponse
	err := client.Retry(ctx, func(ctx context.Context) error {
		if t.ID == "" {
			var started warrenv1.Conversation
			path := "/agents/" + t.Agent.GetId() + "/conversations"
			if err := t.API.Call(ctx, http.MethodPost, path, &warrenv1.CreateConversationRequest{Temporary: t.Temporary}, &started, key...); err != nil {
				return err
			}
			t.ID = started.GetId()
		}
		return t.API.Call(ctx, http.MethodPost, "/conversations/"+t.ID+"/messages", request, &sent, key...)
	})
	return sent.GetRunId(), err
}

// Attach stores a file of this machine in the workspace. Its folder there is named after
// its contents, so it replaces no other file, and sending it again makes the same message.
func (t *Thread) Attach(ctx context.Context, name string) (path string, _ error) {
	if name == localfile.Standard {
		return "", errors.New("an attachment needs a name, so it can't be standard input")
	}
	content, err := localfile.Read(ctx, name, workspace.MaxFileSize)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(content)
	var stored warrenv1.Entry
	path = fmt.Sprintf("uploads/%x/%s", sum[:6], filepath.Base(name))
	if err := t.API.Upload(ctx, http.MethodPut, client.FilePath(t.Agent.GetId(), path), content, &stored); err != nil {
		return "", fmt.Errorf("attach %s: %w", name, err)
	}
	return stored.GetPath(), nil
}

// Cancel stops a run, unless it has ended, and with it its subagents.
func (t *Thread) Cancel(ctx context.Context, runID string) error {
	return client.Retry(ctx, func(ctx context.Context) error {
		return t.API.Call(ctx, http.MethodPost, "/runs/"+runID+"/cancel", nil, nil)
	})
}

// Decide answers an approval. One that no longer waits is no error: the conversation shows what became of it.
func (t *Thread) Decide(ctx context.Context, approval *warrenv1.Approval, decision, reason string) error {
	request := &warrenv1.DecideApprovalRequest{Decision: decision, Reason: reason}
	err := client.Retry(ctx, func(ctx context.Context) error {
		return t.API.Call(ctx, http.MethodPost, "/approvals/"+approval.GetId()+"/decision", request, nil)
	})
	if client.Reason(err) == "approval_closed" {
		return nil
	}
	return err
}

// timeZone is this machine's by its IANA name, which Go does not keep, or else empty.
func timeZone() string {
	link, _ := os.Readlink("/etc/localtime") // Not every system has one.
	name := strings.TrimPrefix(cmp.Or(os.Getenv("TZ"), link), ":")
	if _, inDatabase, ok := strings.Cut(name, "zoneinfo/"); ok {
		name = strings.TrimPrefix(inDatabase, "posix/")
	}
	if _, err := time.LoadLocation(name); err != nil {
		return ""
	}
	return name
}
