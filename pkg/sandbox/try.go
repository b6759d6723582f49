package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"warren/pkg/vfs"
)

// Try runs a command in a sandbox of its own, which it then destroys.
func (c *Client) Try(ctx context.Context) error {
	name := "trial-" + rand.Text()
	result, err := c.Execute(ctx, Command{Key: name, View: name, OperationID: name, Line: "echo $((6 * 7))"}, noFiles{})
	if err == nil && (result.ExitCode != 0 || strings.TrimSpace(result.Output) != "42") {
		err = fmt.Errorf("a trial command exited with %d and printed %q", result.ExitCode, result.Output)
	}
	if discarded := c.Discard(ctx, name); err == nil {
		err = discarded
	}
	return err
}

// noFiles is a workspace that is empty, and stays so.
type noFiles struct{}

func (noFiles) Stamp(context.Context) (string, error) { return "", nil }

func (noFiles) Files(context.Context) iter.Seq2[vfs.File, error] {
	return func(func(vfs.File, error) bool) {}
}

func (noFiles) Held(context.Context, string, string, string) (bool, error) { return false, nil }

func (noFiles) Write(context.Context, string, string, bool, io.Reader) error {
	return errors.ErrUnsupported
}

func (noFiles) Delete(context.Context, string, string) error { return errors.ErrUnsupported }
