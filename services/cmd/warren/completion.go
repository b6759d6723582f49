package main

import (
	"embed"
	"os"
)

// completions only make each shell ask warren itself, so they never fall behind its flags.
//
//go:embed completions
var completions embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run() error {
	script, err := completions.ReadFile("completions/" + c.Shell)
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return err
}
