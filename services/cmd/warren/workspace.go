package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"warren/pkg/checkout"
	"warren/pkg/egress"
)

type workspaceCommands struct {
	Sync syncCommand `cmd:"" help:"Keep a folder and an agent's draft in step, both ways."`
}

type syncCommand struct {
	Folder  string `arg:"" default:"." type:"existingdir" help:"The folder, such as a git checkout."`
	URL     string `required:"" placeholder:"URL" help:"Warren's address, as in the browser."`
	Token   string `required:"" placeholder:"TOKEN" help:"An editor's API token with the write scope. Prefer the variable, which other users can't see."`
	Agent   string `required:"" placeholder:"ID" help:"The agent's id, which is in the address of its pages."`
	CI      bool   `name:"ci" help:"For a fresh checkout: send what has changed since the last sync with --ci, unless the draft has changes that the checkout lacks."`
	Publish bool   `help:"Publish the draft, if it is then the same as the folder."`
	Note    string `placeholder:"TEXT" help:"The published version's note."`
	networkFlags
}

func (c syncCommand) Run(ctx context.Context) error {
	client, err := c.client()
	if err != nil {
		return err
	}
	result, err := checkout.Sync(ctx, client, c.Folder, c.CI)
	if printSync(result); err != nil {
		return err
	}
	fmt.Println("The folder and the draft are in step.")
	if !c.Publish {
		return nil
	}
	version, err := client.Publish(ctx, result.Revision, c.Note)
	if err == nil {
		fmt.Printf("Version %d is published.\n", version)
	}
	return err
}

func (c syncCommand) client() (checkout.Client, error) {
	address, err := parseURL(c.URL, "https", "http")
	if err != nil {
		return checkout.Client{}, flagged("url", err)
	}
	if c.Note != "" && !c.Publish {
		return checkout.Client{}, errors.New("--note: is for --publish")
	}
	trust, err := c.trust()
	if err != nil {
		return checkout.Client{}, err
	}
	// A redirect would turn a change into a GET, or lead the token somewhere else.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return checkout.Client{
		URL: address, AgentID: strings.TrimSpace(c.Agent), Token: strings.TrimSpace(c.Token),
		HTTP: &http.Client{Transport: egress.Transport(trust), CheckRedirect: stay, Timeout: time.Hour},
	}, nil
}

func printSync(result checkout.Result) {
	for _, list := range []struct {
		label string
		paths []string
	}{
		{"sent", result.Sent}, {"deleted in the draft", result.Deleted}, {"received", result.Received}, {"deleted here", result.Removed},
		{"ignored by git, so not sent", result.Ignored}, {"conflict", result.Conflicts}, {"your version", result.Unresolved},
	} {
		for _, path := range list.paths {
			fmt.Printf("%s: %s\n", list.label, path)
		}
	}
	for _, note := range result.Stuck {
		fmt.Printf("not synced: %s: %s\n", note.Path, note.Reason)
	}
}
