// Package scheduletool holds the tools with which a user has their agent keep their schedules.
//
// A schedule spends money unattended and outlasts the conversation, so no rule or mode
// allows a change: an agent's author, or a page that it has read, could otherwise plant one.
package scheduletool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/channel/adapter"
	"warren/pkg/journal"
	"warren/pkg/schedule"
	"warren/pkg/tool"
)

var (
	//go:embed schedule_manage.md
	manageDescription string
	//go:embed schedule_list.md
	listDescription string
)

// manageArgs names a schedule by its name, so that whoever approves can tell which is meant.
type manageArgs struct {
	Action   string `json:"action"              jsonschema:"create, update, pause, resume or delete"`
	Name     string `json:"name"`
	Prompt   string `json:"prompt,omitempty"`
	Cron     string `json:"cron,omitempty"      jsonschema:"such as 30 17 * * 1-5"`
	At       string `json:"at,omitempty"        jsonschema:"once, as YYYY-MM-DDTHH:MM"`
	TimeZone string `json:"time_zone,omitempty" jsonschema:"IANA; the user's if left out"`
}

var (
	manage = tool.Declare[manageArgs]("schedule_manage", tool.Describe(manageDescription, nil), tool.Idempotent)
	list   = tool.Declare[struct{}]("schedule_list", tool.Describe(listDescription, nil), tool.ReadOnly)
)

type keeper struct {
	schedules schedule.Store
	agent     access.Agent
}

// Tools returns those for one workspace.
func Tools(schedules schedule.Store, agent access.Agent) tool.Set {
	k := keeper{schedules: schedules, agent: agent}
	return tool.Set{
		manage.Implement(manageArgs.reach, k.manage),
		list.Implement(func(struct{}) (tool.Reach, error) { return tool.Reach{}, nil }, k.list),
	}
}

func (a manageArgs) reach() (_ tool.Reach, err error) {
	switch a.Action {
	case "create":
		_, err = a.over(schedule.Config{Timing: schedule.Timing{Zone: "UTC"}}).Tidy()
	case "update", "pause", "resume", "delete":
	default:
		err = tool.Mistake("action must be create, update, pause, resume or delete")
	}
	return tool.Reach{Confirms: true}, err
}

// over returns a config with whatever the arguments give in the place of its own.
func (a manageArgs) over(config schedule.Config) schedule.Config {
	config.Name, config.Prompt, config.Zone = a.Name, cmp.Or(a.Prompt, config.Prompt), cmp.Or(a.TimeZone, config.Zone)
	if a.Cron != "" || a.At != "" {
		config.Cron, config.At = a.Cron, a.At
	}
	return config
}

func (k keeper) manage(ctx context.Context, env tool.Env, args manageArgs) (string, error) {
	all, err := k.schedules.List(ctx, k.agent)
	if err != nil {
		return "", err
	}
	var named schedule.Schedule
	if i := slices.IndexFunc(all, func(one schedule.Schedule) bool { return one.Name == strings.TrimSpace(args.Name) }); i >= 0 {
		named = all[i]
	}
	switch {
	case args.Action == "create":
		named, err = k.create(ctx, args.over(schedule.Config{Timing: schedule.Timing{Zone: env.Message.Zone().String()}}), named)
		return describe(named), err
	case named.ID == "" && args.Action == "delete" && env.Resumed:
		return deleted, nil
	case named.ID == "":
		return "", tool.Mistake("there is no schedule named %.100q; schedule_list shows them", args.Name)
	}
	proof, err := access.NewChecker(k.schedules.Store).Schedule(ctx, named.ID, access.Use)
	if err != nil {
		return "", err
	}
	switch args.Action {
	case "delete":
		return deleted, k.schedules.Delete(ctx, proof)
	case "pause":
		named, err = k.schedules.Pause(ctx, proof)
	case "resume":
		named, err = k.schedules.Resume(ctx, proof)
	default:
		named, err = k.schedules.Rewrite(ctx, proof, args.over(named.Config))
	}
	return describe(named), err
}

const deleted = "It is deleted."

// create takes a namesake that is just as wanted for the work of an attempt that was interrupted.
func (k keeper) create(ctx context.Context, config schedule.Config, namesake schedule.Schedule) (schedule.Schedule, error) {
	config, err := config.Tidy()
	if err != nil || namesake.Prompt == config.Prompt && namesake.Timing == config.Timing && namesake.PausedFor == "" {
		return namesake, err
	}
	return k.schedules.Create(ctx, k.agent, config)
}

func (k keeper) list(ctx context.Context, _ tool.Env, _ struct{}) (string, error) {
	all, err := k.schedules.List(ctx, k.agent)
	if len(all) == 0 {
		return "There are no schedules.", err
	}
	described := make([]string, len(all))
	for i, one := range all {
		described[i] = describe(one) + "\nPrompt: " + one.Prompt
	}
	return strings.Join(described, "\n\n"), nil
}

func describe(s schedule.Schedule) string {
	state, answers := s.State(), "in a new conversation in the console"
	if s.PausedFor != "" {
		state += " (" + s.PausedFor + ")"
	}
	switch chat, err := adapter.ParseChat(s.Address); {
	case err != nil: // It has none.
	case chat.Thread != "":
		answers = fmt.Sprintf("in a thread of the chat %s on %s", chat.Whole(), s.ChannelName)
	default:
		answers = fmt.Sprintf("in the chat %s on %s", chat, s.ChannelName)
	}
	lines := []string{fmt.Sprintf("%q is %s: %s in %s. It answers %s.", s.Name, state, s.Cron+s.At, s.Zone, answers)}
	for _, at := range s.Next {
		lines = append(lines, "Next: "+journal.Clock(at))
	}
	return strings.Join(lines, "\n")
}
