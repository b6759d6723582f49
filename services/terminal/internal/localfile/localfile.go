// Package localfile reads and writes the files that a command's user names, where "-" is standard input or output.
package localfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/natefinch/atomic"

	"warren/pkg/vfs"
)

// Standard is the name of standard input and output.
const Standard = "-"

// UnusableError is a file that can't be taken as input: it is missing, a folder, too large or not text.
type UnusableError struct{ error }

func (e UnusableError) Unwrap() error { return e.error }

// Read returns a file of at most limit bytes. It gives up with ctx, even on a pipe that nobody closes.
func Read(ctx context.Context, name string, limit int64) ([]byte, error) {
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = read(name, limit)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, UnusableError{err}
		}
		return content, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// ReadText is Read for text, with or without a byte order mark. Its lines end in LF.
func ReadText(ctx context.Context, name string, limit int64) (string, error) {
	content, err := Read(ctx, name, limit)
	if err == nil {
		content, err = io.ReadAll(vfs.Text(bytes.NewReader(content)))
	}
	if err == nil && (!utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0) {
		err = UnusableError{fmt.Errorf("%s is not UTF-8 text", inWords(name))}
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n"), err
}

func inWords(name string) string {
	if name == Standard {
		return "standard input"
	}
	return name
}

func read(name string, limit int64) (_ []byte, err error) {
	file := os.Stdin
	if name != Standard {
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	tooLarge := fmt.Errorf("%s has over %s", inWords(name), humanize.IBytes(uint64(limit)))
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", inWords(name))
	case info.Size() > limit:
		return nil, tooLarge
	}
	content, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(content)) > limit {
		return nil, tooLarge
	}
	return content, err
}

// Write saves all of content under a name, or changes nothing. Only with replace does it take the place of a file.
func Write(name string, content io.Reader, replace bool) error {
	if name == Standard {
		_, err := io.Copy(os.Stdout, content)
		return err
	}
	// A device or a pipe is written to, and never replaced.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	if _, err := os.Lstat(name); err == nil && !replace {
		return fmt.Errorf("%s exists; --force replaces it", name)
	}
	// A link stays one, or /dev/stdout itself could be replaced.
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	return atomic.WriteFile(name, content)
}
