package terminal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/workspace"
	"warren/services/terminal/internal/localfile"
)

type fileCommands struct {
	Ls      lsCommand      `cmd:"" aliases:"list" help:"List a folder."`
	Get     getCommand     `cmd:"" help:"Print or save a file."`
	Put     putCommand     `cmd:"" help:"Create or replace a file."`
	Rm      rmCommand      `cmd:"" help:"Delete a file or a folder. The history can undo that."`
	History historyCommand `cmd:"" help:"List the changes to a workspace or a file, newest first."`
	remote
}

// filePath checks a path before it is part of an address, where a proxy might resolve a ".." in it.
func filePath(given string) (string, error) {
	clean, err := workspace.CleanPath(given)
	if err == nil && clean == "" {
		err = fmt.Errorf("%q names no file", given)
	}
	if err != nil {
		return "", exitError{exitUsage, err}
	}
	return clean, nil
}

type lsCommand struct {
	agentArg
	Folder    string `arg:"" optional:"" help:"The folder, if not the top."`
	Recursive bool   `short:"R" help:"List the files of every folder in it too."`
	jsonFlag
}

func (c lsCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	entries, err := c.list(ctx, api, agent, c.Folder)
	if err != nil {
		return err
	}
	return printList(c.jsonFlag, entries, "No files.", []string{"PATH", "SIZE", "MODIFIED", "PART OF"}, func(entry *warrenv1.Entry) []string {
		if entry.GetFolder() {
			return []string{entry.GetPath() + "/", "", "", entry.GetMount()}
		}
		return []string{entry.GetPath(), size(entry.GetSize()), when(entry.GetModifiedAt()), entry.GetMount()}
	})
}

func (c lsCommand) list(ctx context.Context, api client.Client, agent *warrenv1.Agent, folder string) (all []*warrenv1.Entry, _ error) {
	entries, err := client.List(ctx, api, pathOf(agent, "/entries"), url.Values{"folder": {folder}}, (*warrenv1.ListEntriesResponse).GetEntries, 0)
	if err != nil || !c.Recursive {
		return entries, err
	}
	for _, entry := range entries {
		files := []*warrenv1.Entry{entry}
		if entry.GetFolder() {
			if files, err = c.list(ctx, api, agent, entry.GetPath()); err != nil {
				return nil, err
			}
		}
		all = append(all, files...)
	}
	return all, nil
}

type getCommand struct {
	agentArg
	Path string `arg:"" help:"The file's path in the workspace."`
	saveFlags
}

func (c getCommand) Run(ctx context.Context, api client.Client) error {
	file, err := filePath(c.Path)
	if err != nil {
		return err
	}
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	return c.download(ctx, api, client.FilePath(agent.GetId(), file), path.Base(file))
}

type putCommand struct {
	agentArg
	File string `arg:"" help:"A file on this machine, or - for standard input."`
	Path string `arg:"" optional:"" help:"Its path in the workspace, or a folder with / at its end. Without one, its name at the top."`
	jsonFlag
}

func (c putCommand) Run(ctx context.Context, api client.Client) error {
	if c.Path == "" || c.Path == "." || strings.HasSuffix(c.Path, "/") {
		if c.File == localfile.Standard {
			return failure(exitUsage, "give the path that standard input is to be saved as")
		}
		c.Path = path.Join(c.Path, filepath.Base(c.File))
	}
	file, err := filePath(c.Path)
	if err != nil {
		return err
	}
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	content, err := localfile.Read(ctx, c.File, workspace.MaxFileSize)
	if err != nil {
		return err
	}
	var entry warrenv1.Entry
	if err := api.Upload(ctx, http.MethodPut, client.FilePath(agent.GetId(), file), content, &entry); err != nil {
		return err
	}
	if c.JSON {
		return printJSON(asJSON{&entry})
	}
	tell("Saved %s, among the %s files.", entry.GetPath(), strings.Replace(entry.GetMount(), "definition", "definition's", 1))
	return nil
}

type rmCommand struct {
	agentArg
	Path      string `arg:"" help:"Its path in the workspace."`
	Recursive bool   `short:"r" env:"-" help:"Delete a folder, with all that is in it."`
}

func (c rmCommand) Run(ctx context.Context, api client.Client) error {
	file, err := filePath(c.Path)
	if err != nil {
		return err
	}
	agent, err := c.find(ctx, api)
	if err == nil {
		err = api.Call(ctx, http.MethodDelete, fmt.Sprintf("%s?recursive=%t", client.FilePath(agent.GetId(), file), c.Recursive), nil, nil)
	}
	if err == nil {
		tell("Deleted %s.", file)
	}
	return err
}

type historyCommand struct {
	agentArg
	Path string `arg:"" optional:"" help:"Only the changes to this file."`
	listFlags
}

func (c historyCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	revisions, err := client.List(ctx, api, pathOf(agent, "/revisions"), url.Values{"path": {c.Path}}, (*warrenv1.ListRevisionsResponse).GetRevisions, int(c.Limit))
	if err != nil {
		return err
	}
	return printList(c.jsonFlag, revisions, "No changes.", []string{"WHEN", "WHO", "HOW", "PATHS"}, func(revision *warrenv1.Revision) []string {
		who, paths := cmp.Or(revision.GetActorName(), "a deleted user"), strings.Join(revision.GetPaths(), ", ")
		if revision.GetRunId() != "" {
			who = "the agent, for " + who
		}
		if more := int(revision.GetPathCount()) - len(revision.GetPaths()); more > 0 {
			paths += fmt.Sprintf(" and %d more", more)
		}
		return []string{when(revision.GetCreatedAt()), who, revision.GetReason(), paths}
	})
}
