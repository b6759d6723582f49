// Package delegate holds the tools with which an agent defines subagents and gives them tasks.
package delegate

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"
	"time"

	"warren/pkg/agentfile"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/run"
	"warren/pkg/tool"
)

// MaxDepth is how many subagents can stand one under another.
const MaxDepth = 3

const (
	maxLabel   = 100
	maxMessage = 256 << 10
)

//go:embed *.md
var descriptions embed.FS

func declare[Args any](name string, effect tool.Effect) tool.Declaration[Args] {
	text, err := descriptions.ReadFile(name + ".md")
	if err != nil {
		panic(err)
	}
	return tool.Declare[Args](name, tool.Describe(string(text), nil), effect)
}

type spawnArgs struct {
	AgentID string `json:"agent_id"`
	Task    string `json:"task"`
	Label   string `json:"label,omitempty"           jsonschema:"a few words for the user"`
	Timeout *int   `json:"timeout_seconds,omitempty"`
}

type sendArgs struct {
	AgentKey string `json:"agent_key"                 jsonschema:"the task's id or label"`
	Message  string `json:"message"`
	Timeout  *int   `json:"timeout_seconds,omitempty"`
}

type generateArgs struct {
	Name        string   `json:"name"`
	Description string   `json:"description"     jsonschema:"when to use it"`
	Prompt      string   `json:"prompt"          jsonschema:"its instructions"`
	Tools       []string `json:"tools,omitempty" jsonschema:"the only ones that it gets"`
	Reason      string   `json:"reason,omitempty" jsonschema:"why, in a few words for the user"`
}

type outputArgs struct {
	TaskID string `json:"task_id"`
	Block  *bool  `json:"block,omitempty"`
}

type cancelArgs struct {
	TaskID string `json:"task_id"`
}

var (
	spawn    = declare[spawnArgs]("agent_spawn", tool.Delegated)
	send     = declare[sendArgs]("agent_send", tool.Delegated)
	generate = declare[generateArgs]("agent_generate", tool.Workspace).Implement(generateArgs.reach, define)
	output   = declare[outputArgs]("task_output", tool.Delegated)
	cancel   = declare[cancelArgs]("task_cancel", tool.Idempotent)
	list     = declare[struct{}]("task_list", tool.ReadOnly)
)

// Delegator is one run's use of subagents.
type Delegator struct {
	Claim *run.Claim
	// Role is the run's own, or nil.
	Role *journal.Role
}

// Tools returns none at the greatest depth.
func (d Delegator) Tools() tool.Set {
	if d.Role != nil && len(d.Role.Bounds) >= MaxDepth {
		return nil
	}
	tools := tool.Set{
		spawn.Implement(func(a spawnArgs) (tool.Reach, error) { return delegating(a.AgentID), checkMessage(a.Task) }, d.spawn),
		send.Implement(func(a sendArgs) (tool.Reach, error) { return delegating(a.AgentKey), checkMessage(a.Message) }, d.send),
	}
	if d.Role != nil {
		return tools // A subagent's tasks can't outlast it, so it has none in the background.
	}
	return append(tools, generate,
		output.Implement(func(a outputArgs) (tool.Reach, error) { return delegating(a.TaskID), nil }, d.output),
		cancel.Implement(func(a cancelArgs) (tool.Reach, error) { return delegating(a.TaskID), nil }, d.cancel),
		list.Implement(func(struct{}) (tool.Reach, error) { return tool.Reach{}, nil }, d.list))
}

// delegating counts as reading, since each of the subagent's own calls is judged.
func delegating(target string) tool.Reach {
	return tool.Reach{Target: target, Harmless: true, Follows: true}
}

func checkMessage(text string) error {
	if strings.TrimSpace(text) == "" || len(text) > maxMessage {
		return tool.Mistake("tell the subagent what to do, in at most %d KiB; put anything longer in a file", maxMessage>>10)
	}
	return nil
}

func (d Delegator) spawn(ctx context.Context, env tool.Env, args spawnArgs) (string, error) {
	label := fmt.Sprintf("%.*s", maxLabel, strings.Join(strings.Fields(cmp.Or(args.Label, args.Task)), " "))
	return d.give(ctx, env, &journal.TaskStarted{TaskID: id.New(), Agent: args.AgentID, Label: label}, args.Task, args.Timeout)
}

func (d Delegator) send(ctx context.Context, env tool.Env, args sendArgs) (string, error) {
	var task run.Task
	if env.Task == nil {
		var err error
		if task, err = d.find(ctx, args.AgentKey); err != nil {
			return "", err
		}
		if !task.Ended {
			return "", tool.Mistake("that task has not ended; wait for it with task_output")
		}
	}
	return d.give(ctx, env, &journal.TaskStarted{TaskID: task.ID, Continues: true, Agent: task.Agent, Label: task.Label}, args.Message, args.Timeout)
}

// give starts a task unless an earlier attempt has, and waits for it.
func (d Delegator) give(ctx context.Context, env tool.Env, task *journal.TaskStarted, text string, timeout *int) (_ string, err error) {
	if d.Role != nil {
		timeout = nil
	}
	if env.Task != nil {
		task = env.Task
	} else {
		if task.Agent, task.Role, err = d.roleOf(ctx, env, task.Agent); err != nil {
			return "", err
		}
		task.Background = timeout != nil && *timeout <= 0
		task.Message = journal.UserMessage{Text: text, Sent: journal.Clock(time.Now().In(env.Message.Zone()))}
		if err := env.Delegate(ctx, task); err != nil {
			return "", err
		}
	}
	if task.Background {
		return inBackground(task.TaskID), nil
	}
	return d.await(ctx, task.TaskID, timeout)
}

func (a generateArgs) path() string { return agentfile.SubagentsFolder + "/" + a.Name + ".md" }

func (a generateArgs) file() (string, error) {
	return agentfile.Header{Name: a.Name, Description: a.Description, Tools: a.Tools}.File(a.Prompt)
}

func (a generateArgs) reach() (tool.Reach, error) {
	_, err := a.file()
	return tool.Reach{Writes: []string{a.path()}, Target: a.path(), Reason: a.Reason}, cmp.Or(agentfile.CheckName(a.Name), err)
}

func define(ctx context.Context, env tool.Env, args generateArgs) (string, error) {
	text, _ := args.file() // It has passed once.
	_, err := env.Put(ctx, args.path(), text)
	return "Saved " + args.path() + ".", err
}
