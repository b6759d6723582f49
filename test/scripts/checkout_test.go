// Package scripts_test runs the scripts behind the Makefile, in a scratch checkout.
//
// No test here is parallel: a script can't be executed while another test's fork
// still holds it open for writing.
package scripts_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A checkout has the real scripts, an empty cache, and none of the caller's
// variables but PATH.
type checkout struct {
	t   *testing.T
	dir string
	env []string
}

func newCheckout(t *testing.T, env ...string) *checkout {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "with a space")
	if err := os.CopyFS(filepath.Join(dir, "scripts"), os.DirFS("../../scripts")); err != nil {
		t.Fatal(err)
	}
	c := &checkout{t: t, dir: dir, env: append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}, env...)}
	c.write("go.work", "go 1.26.0\n")
	return c
}

func (c *checkout) write(name, content string) {
	c.t.Helper()
	path := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		c.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil { //nolint:gosec // Stubs must be executable.
		c.t.Fatal(err)
	}
}

// stub stands a shell script in for a program. Scripts look in .tools/bin first.
func (c *checkout) stub(name, body string) {
	c.t.Helper()
	c.write(name, "#!/bin/sh\n"+body+"\n")
}

func (c *checkout) command(script string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), filepath.Join(c.dir, "scripts", script), args...) //nolint:gosec // The test's own script.
	cmd.Dir, cmd.Env = c.dir, c.env
	return cmd
}

type result struct {
	stdout, stderr string
	status         int
}

func (c *checkout) run(script string, args ...string) result {
	c.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := c.command(script, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		c.t.Fatal(err)
	}
	return result{strings.TrimSpace(stdout.String()), stderr.String(), cmd.ProcessState.ExitCode()}
}

// want checks the exit status, and that each phrase was said.
func (r result) want(t *testing.T, status int, phrases ...string) {
	t.Helper()
	if r.status != status {
		t.Fatalf("exit status %d, want %d:\n%s", r.status, status, r.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.stderr, phrase) {
			t.Errorf("did not say %q:\n%s", phrase, r.stderr)
		}
	}
}
