package terminal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/run"
	"warren/services/terminal/internal/chat"
	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/talk"
)

// threadFlags choose the conversation that `chat` and `run` speak in.
type threadFlags struct {
	agentArg
	Continue     bool     `short:"c" xor:"conversation" help:"Go on with your latest conversation with the agent."`
	Conversation string   `xor:"conversation" placeholder:"ID" help:"Go on with this conversation."`
	Temporary    bool     `xor:"conversation" help:"Start a conversation that the agent learns nothing from."`
	Attach       []string `short:"a" sep:"none" placeholder:"FILE" help:"Send a file with the message. May be repeated."`
}

// open returns the conversation, and the paths in the workspace of what is attached.
func (f threadFlags) open(ctx context.Context, api client.Client) (_ *talk.Thread, attached []string, _ error) {
	if len(f.Attach) > run.MaxAttachments {
		return nil, nil, failure(exitUsage, "a message may have at most %d attachments", run.MaxAttachments)
	}
	agent, err := f.find(ctx, api)
	if err != nil {
		return nil, nil, err
	}
	thread := &talk.Thread{API: api, Agent: agent, Temporary: f.Temporary}
	if thread.ID, err = f.continued(ctx, api, agent); err != nil {
		return nil, nil, err
	}
	for _, name := range f.Attach {
		path, err := thread.Attach(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		attached = append(attached, path)
	}
	return thread, attached, nil
}

func (f threadFlags) continued(ctx context.Context, api client.Client, agent *warrenv1.Agent) (conversationID string, _ error) {
	switch {
	case f.Continue:
		latest, err := conversations(ctx, api, agent, 1)
		if err != nil || len(latest) == 0 {
			return "", cmp.Or(err, fmt.Errorf("you have no conversation with %s to continue", agent.GetName()))
		}
		return latest[0].GetId(), nil
	case f.Conversation != "":
		var found warrenv1.Conversation
		err := api.Call(ctx, http.MethodGet, "/conversations/"+url.PathEscape(f.Conversation), nil, &found)
		if err == nil && found.GetAgentId() != agent.GetId() {
			err = fmt.Errorf("that conversation is with another agent than %s", agent.GetName())
		}
		return found.GetId(), err
	}
	return "", nil
}

func conversations(ctx context.Context, api client.Client, agent *warrenv1.Agent, limit uint) ([]*warrenv1.Conversation, error) {
	return client.List(ctx, api, pathOf(agent, "/conversations"), nil, (*warrenv1.ListConversationsResponse).GetConversations, int(limit))
}

type chatCommand struct {
	threadFlags
	remote
}

func (c chatCommand) Run(ctx context.Context, api client.Client) error {
	if !screen.IsTerminal(os.Stdin) || !screen.IsTerminal(os.Stdout) || os.Getenv("TERM") == "dumb" {
		return failure(exitUsage, "chat needs a terminal; in a script or a pipe, use `warren run`")
	}
	thread, attached, err := c.open(ctx, api)
	if err != nil {
		return err
	}
	terminal, err := screen.Open(os.Stdin, os.Stdout)
	if err != nil {
		return err
	}
	defer terminal.Close()
	return chat.Run(ctx, terminal, thread, attached)
}
