package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"warren/pkg/checkout"
	"warren/pkg/client"
)

type workspaceCommands struct {
	Sync syncCommand `cmd:"" help:"Keep a folder and an agent's draft in step, both ways."`
	remote
}

type syncCommand struct {
	Folder  string `arg:"" default:"." type:"path" help:"The folder, such as a git checkout."`
	Agent   string `required:"" placeholder:"AGENT" help:"The agent's name or id."`
	CI      bool   `name:"ci" help:"For a fresh checkout: send what has changed since the last sync with --ci, unless the draft has changes that the checkout lacks."`
	Publish bool   `help:"Publish the draft, if it is then the same as the folder."`
	Note    string `placeholder:"TEXT" help:"The published version's note."`
}

func (c syncCommand) Validate() error {
	if c.Note != "" && !c.Publish {
		return errors.New("--note is for --publish")
	}
	// Kong's own type for this, existingdir, drops an argument's default.
	if info, err := os.Stat(c.Folder); err != nil || !info.IsDir() {
		return cmp.Or(err, fmt.Errorf("%s is not a folder", c.Folder))
	}
	return nil
}

func (c syncCommand) Run(ctx context.Context, api client.Client) error {
	found, err := agentArg{c.Agent}.find(ctx, api)
	if err != nil {
		return err
	}
	agent := checkout.Agent{API: api, ID: found.GetId()}
	result, err := checkout.Sync(ctx, agent, c.Folder, c.CI)
	if err := errors.Join(err, printSync(result)); err != nil {
		return err
	}
	if err := say("The folder and the draft are in step."); err != nil || !c.Publish {
		return err
	}
	version, err := agent.Publish(ctx, result.Revision, c.Note)
	if err != nil {
		return err
	}
	return say("Version %d is published.", version)
}

func printSync(result checkout.Result) (err error) {
	for _, list := range []struct {
		label string
		paths []string
	}{
		{"sent", result.Sent}, {"deleted in the draft", result.Deleted}, {"received", result.Received}, {"deleted here", result.Removed},
		{"ignored by git, so not sent", result.Ignored}, {"conflict", result.Conflicts}, {"your version", result.Unresolved},
	} {
		for _, path := range list.paths {
			err = say("%s: %s", list.label, path)
		}
	}
	for _, note := range result.Stuck {
		err = say("not synced: %s: %s", note.Path, note.Reason)
	}
	return err
}
