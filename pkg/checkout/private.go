package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"warren/pkg/vfs"
)

// privatePath lists, a line each, the files and folders that a sync does not send.
// It is meant to be committed, so that it also holds for a sync from CI.
const privatePath = ".warren/private.txt"

const (
	privateHeading = "# Learned from your conversations. `warren workspace sync` sends none of these until you delete its line.\n"
	maxPrivateSize = 4 << 20
)

// readPrivate fails rather than lets a list that can't be read count as empty.
func readPrivate(root *os.Root) (private map[string]bool, text string, _ error) {
	private = map[string]bool{}
	info, err := root.Lstat(privatePath)
	if errors.Is(err, fs.ErrNotExist) {
		return private, "", nil
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > maxPrivateSize) {
		err = fmt.Errorf("it must be a plain file of at most %d MiB", maxPrivateSize>>20)
	}
	var content []byte
	if err == nil {
		content, err = root.ReadFile(privatePath)
	}
	if err == nil {
		content, err = io.ReadAll(vfs.Text(strings.NewReader(string(content))))
	}
	if err != nil {
		return nil, "", fmt.Errorf("read %s: %w", privatePath, err)
	}
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			private[path.Clean(line)] = true
		}
	}
	return private, string(content), nil
}

// KeepPrivate has every sync of a folder hold back these files, and the skills that they are in.
func KeepPrivate(root *os.Root, files []string) error {
	if len(files) == 0 {
		return nil
	}
	private, text, err := readPrivate(root)
	if err != nil {
		return err
	}
	added := ""
	for _, file := range files {
		if names := strings.Split(file, "/"); names[0] == "skills" && len(names) > 2 {
			file = path.Join(names[:2]...)
		}
		if !private[file] {
			private[file], added = true, added+file+"\n"
		}
	}
	if added == "" {
		return nil
	}
	text = strings.TrimRight(cmp.Or(text, privateHeading), "\r\n") + "\n" + added
	if err := cmp.Or(root.MkdirAll(path.Dir(privatePath), 0o755), root.WriteFile(privatePath, []byte(text), 0o644)); err != nil {
		return fmt.Errorf("write %s: %w", privatePath, err)
	}
	return nil
}
