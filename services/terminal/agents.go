package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/localfile"
	"warren/services/terminal/internal/screen"
)

// maxInstructionsRead is above the server's limit, which then names that.
const maxInstructionsRead = 1 << 20

type agentCommands struct {
	List          listAgentsCommand    `cmd:"" aliases:"ls" help:"List the agents that you may use, newest first."`
	Show          showAgentCommand     `cmd:"" help:"Describe an agent."`
	Create        createAgentCommand   `cmd:"" help:"Create an agent, and print its id."`
	Fork          forkCommand          `cmd:"" help:"Copy an agent into one of your own, and print its id."`
	Publish       publishCommand       `cmd:"" help:"Make the draft the version that others get."`
	Import        importCommand        `cmd:"" help:"Make an agent of a zip, or add a zip to one's draft."`
	Export        exportCommand        `cmd:"" help:"Save an agent as a zip."`
	Delete        deleteAgentCommand   `cmd:"" help:"Put an agent in the bin, for 30 days."`
	Conversations conversationsCommand `cmd:"" help:"List your conversations with an agent, the latest first."`
	remote
}

type listAgentsCommand struct {
	Search string `placeholder:"TEXT" help:"Only those with this in their name, description or owner's name."`
	Mine   bool   `help:"Only your own."`
	listFlags
}

func (c listAgentsCommand) Run(ctx context.Context, api client.Client) error {
	query := url.Values{"query": {c.Search}}
	if c.Mine {
		query.Set("owner", "me")
	}
	agents, err := client.List(ctx, api, "/agents", query, (*warrenv1.ListAgentsResponse).GetAgents, int(c.Limit))
	if err != nil {
		return err
	}
	return printList(c.jsonFlag, agents, "No agents.", []string{"NAME", "OWNER", "ACCESS", "ID", "DESCRIPTION"}, func(agent *warrenv1.Agent) []string {
		return []string{agent.GetName(), agent.GetOwnerName(), agent.GetLevel(), agent.GetId(), strings.Join(strings.Fields(agent.GetDescription()), " ")}
	})
}

type showAgentCommand struct {
	agentArg
	jsonFlag
}

func (c showAgentCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err == nil {
		err = api.Call(ctx, http.MethodGet, pathOf(agent, ""), nil, agent) // A list leaves the settings out.
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(asJSON{agent})
	}
	published := "never"
	if version := agent.GetPublishedVersion(); version > 0 && agent.GetUnpublishedChanges() {
		published = fmt.Sprintf("version %d, and the draft has changed since", version)
	} else if version > 0 {
		published = fmt.Sprintf("version %d", version)
	}
	return printFields(
		"Name", agent.GetName(), "Description", strings.Join(strings.Fields(agent.GetDescription()), " "), "Id", agent.GetId(),
		"Owner", agent.GetOwnerName(), "Access", agent.GetLevel(), "Published", published, "Mode", agent.GetPermissions().GetMode(),
		"Created", when(agent.GetCreatedAt()), "Console", api.URL+pathOf(agent, ""),
	)
}

type createAgentCommand struct {
	Name           string `arg:"" help:"What to call it."`
	Description    string `placeholder:"TEXT" help:"What it is for."`
	Instructions   string `placeholder:"FILE" help:"Its AGENTS.md, or - for standard input."`
	Template       string `placeholder:"NAME" help:"The name or id of a template to start from."`
	PermissionMode string `placeholder:"MODE" env:"-" help:"default, accept_edits, explore, dont_ask or bypass."`
	jsonFlag
}

func (c createAgentCommand) Run(ctx context.Context, api client.Client) (err error) {
	request := &warrenv1.CreateAgentRequest{Name: c.Name, Description: c.Description, PermissionMode: c.PermissionMode}
	if c.Instructions != "" {
		if request.Instructions, err = localfile.ReadText(ctx, c.Instructions, maxInstructionsRead); err != nil {
			return err
		}
	}
	if c.Template != "" {
		if request.Template, err = findTemplate(ctx, api, c.Template); err != nil {
			return err
		}
	}
	var agent warrenv1.Agent
	if err := api.Call(ctx, http.MethodPost, "/agents", request, &agent); err != nil {
		return err
	}
	tell("Created %s.", agent.GetName())
	return c.created(&agent, agent.GetId())
}

func findTemplate(ctx context.Context, api client.Client, given string) (templateID string, _ error) {
	var listed warrenv1.ListTemplatesResponse
	if err := api.Call(ctx, http.MethodGet, "/templates", nil, &listed); err != nil {
		return "", err
	}
	template, err := byIDOrName(listed.GetTemplates(), "template", given, (*warrenv1.Template).GetId, (*warrenv1.Template).GetName)
	return template.GetId(), err
}

type forkCommand struct {
	agentArg
	Name string `arg:"" optional:"" help:"What to call the copy, instead of its name and (fork)."`
	jsonFlag
}

func (c forkCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	// With the same name, neither could be given by name any more. A name has at most 100 characters.
	name := cmp.Or(c.Name, fmt.Sprintf("%.93s (fork)", agent.GetName()))
	var fork warrenv1.Agent
	if err := api.Call(ctx, http.MethodPost, pathOf(agent, "/fork"), &warrenv1.ForkAgentRequest{Name: name}, &fork); err != nil {
		return err
	}
	tell("Created %s, a copy of %s's %s.", fork.GetName(), agent.GetOwnerName(), agent.GetName())
	return c.created(&fork, fork.GetId())
}

type publishCommand struct {
	agentArg
	Note string `placeholder:"TEXT" help:"The version's note."`
	jsonFlag
}

func (c publishCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	var version warrenv1.Version
	switch err := api.Call(ctx, http.MethodPost, pathOf(agent, "/publish"), &warrenv1.PublishRequest{Note: c.Note}, &version); {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(asJSON{&version})
	case version.GetNumber() == agent.GetPublishedVersion():
		return say("Nothing has changed since version %d.", version.GetNumber())
	}
	return say("Version %d is published.", version.GetNumber())
}

type deleteAgentCommand struct {
	agentArg
	Yes bool `short:"y" env:"-" help:"Don't ask first."`
}

func (c deleteAgentCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err == nil && !c.Yes {
		err = confirm(ctx, fmt.Sprintf("Delete %s, for everyone who uses it?", agent.GetName()))
	}
	if err == nil {
		err = api.Call(ctx, http.MethodDelete, pathOf(agent, ""), nil, nil)
	}
	if err == nil {
		tell("Deleted %s. For 30 days it can be restored at %s/bin", agent.GetName(), api.URL)
	}
	return err
}

func confirm(ctx context.Context, question string) error {
	if !screen.IsTerminal(os.Stdin) {
		return failure(exitUsage, "there is no terminal to ask on; give --yes")
	}
	tell("%s", question)
	terminal, err := screen.Open(os.Stdin, os.Stderr)
	if err != nil {
		return err
	}
	defer terminal.Close()
	answer, err := terminal.Ask(ctx, "y or n:", false)
	if answer = strings.ToLower(strings.TrimSpace(answer)); err == nil && answer != "y" && answer != "yes" {
		return exitError{exitCancelled, errors.New("nothing was changed")}
	}
	return err
}

type conversationsCommand struct {
	agentArg
	listFlags
}

func (c conversationsCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	listed, err := conversations(ctx, api, agent, c.Limit)
	if err != nil {
		return err
	}
	return printList(c.jsonFlag, listed, "No conversations.", []string{"ID", "LAST MESSAGE", "TITLE"}, func(conversation *warrenv1.Conversation) []string {
		return []string{conversation.GetId(), when(conversation.GetUpdatedAt()), conversation.GetTitle()}
	})
}
