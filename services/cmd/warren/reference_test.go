package main

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/syntax"

	"warren/services/terminal"
)

const docs = "../../../docs/"

var update = flag.Bool("update", false, "rewrite docs/commands.md")

// The page is made from the same declarations as --help. scripts/generate runs this with -update.
func TestTheReferenceIsCurrent(t *testing.T) {
	root := newParser(&commands{}).Model.Node
	var servers, clients []*kong.Node
	for _, command := range root.Leaves(true) {
		if group := command.ClosestGroup(); group != nil && group.Key == terminal.Group.Key {
			clients = append(clients, command)
		} else {
			servers = append(servers, command)
		}
	}
	page := "<!-- Made by `make generate` from the commands' own help. -->\n\n# Commands and flags\n\n" +
		"[Configuration](configuration.md) says how the services' flags fit together, and [Terminal](terminal.md) how to use an agent from a shell.\n" +
		section("Running Warren", servers) + section("Using agents on a server", clients)

	if *update {
		require.NoError(t, os.WriteFile(docs+"commands.md", []byte(page), 0o600))
	}
	written, err := os.ReadFile(docs + "commands.md")
	require.NoError(t, err)
	assert.Equal(t, page, string(written), "run make generate")
}

// section has a row for each command, and one for each flag with all the commands in which it means the same.
func section(title string, commands []*kong.Node) string {
	text := "\n## " + title + "\n\n| Command | Does |\n|---|---|\n"
	type meaning struct{ name, variable, initial, help string }
	takers := map[meaning][]string{}
	for _, command := range commands {
		usage := strings.TrimSuffix(command.Summary(), " [flags]")
		text += row(code(usage), prose(command.Help))
		for _, f := range slices.Concat(command.AllFlags(true)...) {
			if f.Name == "help" {
				continue
			}
			it := meaning{name: code("--" + f.Name), variable: code(strings.Join(slices.DeleteFunc(slices.Clone(f.Envs), isNone), " ")), initial: code(f.Default), help: prose(f.Help)}
			if f.Short != 0 {
				it.name += ", " + code("-"+string(f.Short))
			}
			if f.Required {
				it.initial = "Required"
			}
			takers[it] = append(takers[it], nameOf(command))
		}
	}
	text += "\n| Flag and variable | Default | Meaning | Commands |\n|---|---|---|---|\n"
	for _, it := range slices.SortedFunc(maps.Keys(takers), func(a, b meaning) int {
		return cmp.Or(cmp.Compare(strings.ReplaceAll(a.name, "`", " "), strings.ReplaceAll(b.name, "`", " ")), slices.Compare(takers[a], takers[b]))
	}) {
		text += row(strings.TrimSuffix(it.name+"<br>"+it.variable, "<br>"), it.initial, it.help, among(commands, takers[it]))
	}
	return text
}

func nameOf(command *kong.Node) string {
	if command.Parent.Type == kong.CommandNode {
		return code(command.Parent.Name + " " + command.Name)
	}
	return code(command.Name)
}

func among(commands []*kong.Node, names []string) string {
	var others []string
	for _, command := range commands {
		if !slices.Contains(names, nameOf(command)) {
			others = append(others, nameOf(command))
		}
	}
	switch {
	case len(others) == 0:
		return "All"
	case len(others) <= 2:
		return "All but " + strings.Join(others, " and ")
	}
	return strings.Join(names, ", ")
}

func isNone(variable string) bool { return variable == "-" }

func row(cells ...string) string {
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
}

var prose = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`).Replace

func TestEveryCommandInTheDocsParses(t *testing.T) {
	pages, err := filepath.Glob(docs + "*.md")
	require.NoError(t, err)
	subpages, err := filepath.Glob(docs + "*/*.md")
	require.NoError(t, err)
	parsed := 0
	for _, page := range slices.Concat(pages, subpages, []string{docs + "../README.md"}) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(text, -1) {
			script, err := syntax.NewParser().Parse(strings.NewReader(string(block[1])), page)
			require.NoError(t, err)
			for node := range syntax.Preorder(script) {
				if args, found := argumentsOfWarren(node); found {
					traced, err := kong.Trace(newParser(&commands{}), args)
					require.NoError(t, err)
					assert.NoError(t, traced.Error, "%s: warren %s", filepath.Base(page), args)
					parsed++
				}
			}
		}
	}
	assert.Greater(t, parsed, 30)
}

// argumentsOfWarren also finds a command that runs in a container, or as a service's user.
func argumentsOfWarren(node syntax.Node) (args []string, found bool) {
	call, _ := node.(*syntax.CallExpr)
	if call == nil {
		return nil, false
	}
	for i, word := range call.Args {
		before := ""
		if i > 0 {
			before = call.Args[i-1].Lit()
		}
		if found {
			args = append(args, cmp.Or(word.Lit(), fmt.Sprint("quoted", i)))
		}
		found = found || word.Lit() == "warren" && (i == 0 || before == "--" || before == "runner" || call.Args[0].Lit() == "as_warren")
	}
	return args, found
}
