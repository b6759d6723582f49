package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
)

func TestASecretFromAFile(t *testing.T) {
	for name, c := range map[string]struct{ content, variable, flag, want, refusal string }{
		"as echo writes it":    {content: "a key \n", want: "a key "},
		"as Notepad saves it":  {content: "\ufeffa key\r\n", want: "a key"},
		"under the variable":   {content: "a key", variable: "another", want: "another"},
		"under the flag":       {content: "a key", flag: "--sandbox-key=another", want: "another"},
		"empty":                {content: "\n", refusal: "is empty"},
		"in UTF-16":            {content: "\xff\xfea\x00\r\x00\n\x00", want: "a"},
		"with a blank line":    {content: "a key\n  \n", want: "a key"},
		"of several lines":     {content: "a key\nanother", refusal: "one line of UTF-8"},
		"too large to be that": {content: strings.Repeat("k", maxSecretSize+1), refusal: "over 64 KiB"},
		"missing":              {refusal: "no such file"},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "key")
			if c.content != "" {
				require.NoError(t, os.WriteFile(file, []byte(c.content), 0o600))
			}
			t.Setenv("WARREN_SANDBOX_KEY_FILE", file)
			t.Setenv("WARREN_SANDBOX_KEY", c.variable)
			var cli commands
			_, err := newParser(&cli).Parse(strings.Fields("sandbox " + c.flag))
			if c.refusal != "" {
				require.ErrorContains(t, err, "WARREN_SANDBOX_KEY_FILE")
				require.ErrorContains(t, err, c.refusal)
				return
			}
			require.NoError(t, err)
			require.Equal(t, c.want, cli.Sandbox.SandboxKey)
		})
	}
}

func TestSandboxesDoNotSeeASecretsFile(t *testing.T) {
	const file = "/usr/local/share/warren/key"
	t.Setenv("WARREN_SPARE_SECRET_KEY_FILE", file)
	require.Contains(t, sandboxHost{}.hidden(), file)
}

func TestEverySecretFlagCanComeFromAFile(t *testing.T) {
	t.Parallel()
	var names []string
	require.NoError(t, kong.Visit(newParser(new(commands)).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			names = append(names, flag.Name)
			if slices.Contains([]string{"KEY", "PASSWORD", "SECRET", "TOKEN"}, flag.PlaceHolder) {
				require.Contains(t, secretFlags, flag.Name)
			}
		}
		return next(nil)
	}))
	require.Subset(t, names, secretFlags)
}
