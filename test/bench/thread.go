package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
)

// thread is one conversation with Warren. As a [user], it takes every turn there.
type thread struct {
	warrenUser

	id string
	// seen is its last event.
	seen int32
	// heard, unless nil, counts the bytes of live text.
	heard *atomic.Int64
}

func (u warrenUser) newThread(ctx context.Context) (*thread, error) {
	var conversation warrenv1.Conversation
	err := u.Call(ctx, http.MethodPost, "/agents/"+u.agentID+"/conversations", nil, &conversation)
	return &thread{warrenUser: u, id: conversation.GetId()}, err
}

func (t *thread) turn(ctx context.Context, path string) (answer string, firstToken time.Duration, err error) {
	sent := time.Now()
	answer, err = t.ask(ctx, path, func() { firstToken = time.Since(sent) })
	return answer, firstToken, err
}

// ask watches the answer to a message, and calls begun at its first text.
func (t *thread) ask(ctx context.Context, message string, begun func()) (answer string, err error) {
	stream, err := t.Watch(ctx, t.id, t.seen)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	if err := t.Call(ctx, http.MethodPost, "/conversations/"+t.id+"/messages", &warrenv1.SendMessageRequest{Text: message}, nil); err != nil {
		return "", err
	}
	for streamed := ""; ; {
		item, err := stream.Next()
		if err != nil {
			return "", err
		}
		if item.GetPreview().GetRestart() {
			streamed = ""
		}
		for _, part := range item.GetPreview().GetDeltas() {
			if streamed += part.GetText(); t.heard != nil {
				t.heard.Add(int64(len(part.GetText())))
			}
		}
		finished := item.GetEvent().GetAssistantMessage().GetParts()
		for _, part := range append(item.GetPreview().GetDeltas(), finished...) {
			if begun != nil && part.GetText() != "" {
				begun()
				begun = nil
			}
		}
		for _, part := range finished {
			answer += part.GetText()
		}
		switch ended := item.GetEvent().GetRunEnded(); {
		case ended == nil:
		case ended.GetStatus() != "completed":
			return "", fmt.Errorf("the run ended with %v", ended)
		case !strings.HasPrefix(answer, streamed): // A watcher that falls behind may skip the rest.
			return "", fmt.Errorf("%q was streamed, but the answer is %q", streamed, answer)
		default:
			t.seen = item.GetEvent().GetSeq()
			return answer, nil
		}
	}
}

// loadPage asks for what the console does to show the conversation.
func (t *thread) loadPage(ctx context.Context) error {
	agent, conversation := "/agents/"+t.agentID, "/conversations/"+t.id
	for _, path := range []string{
		"/me", "/me/notices", "/approvals", "/models", "/agents", agent, agent + "/conversations", agent + "/skills", agent + "/entries",
		conversation, conversation + "/history", conversation + "/feedback",
	} {
		if _, _, err := t.Raw(ctx, http.MethodGet, path, nil); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}
