package inbox

import (
	"bytes"
	"context"
	"path"
	"strconv"
	"strings"
	"unicode"

	"warren/pkg/channel/adapter"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// maxDownloads is how many files one connector holds in memory at once.
const maxDownloads = 8

// saveFiles gives each file a folder of its own, so that it replaces no other, and a second try only itself.
func (m *message) saveFiles(ctx context.Context) (paths []string, _ error) {
	for i, file := range m.Files {
		saved, err := m.saveFile(ctx, path.Join("uploads", m.eventID[len(m.eventID)-12:]+"-"+strconv.Itoa(i+1)), file)
		if err != nil {
			return nil, err
		}
		paths = append(paths, saved)
	}
	return paths, nil
}

func (m *message) saveFile(ctx context.Context, folder string, file adapter.File) (string, error) {
	if downloader, ok := m.speaker.Adapter.(adapter.Downloader); ok && file.Ref != "" {
		if err := m.downloads.Acquire(ctx, 1); err != nil {
			return "", err
		}
		defer m.downloads.Release(1)
		err := m.ask(ctx, "a file could not be fetched", func(ctx context.Context) (err error) {
			file, err = downloader.Download(ctx, file)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	saved, err := m.Workspaces.Open(m.agent).Put(ctx, path.Join(folder, fileName(file.Name)), vfs.AnyVersion, bytes.NewReader(file.Content))
	return saved.Path, err
}

// fileName makes one of whatever a vendor lets people call a file. A long one keeps its end, which has the extension.
func fileName(given string) string {
	name := strings.NewReplacer("/", "_", `\`, "_").Replace(oneLine(given, len(given)))
	name = strings.ToValidUTF8(name[max(len(name)-workspace.MaxNameLength, 0):], "")
	if strings.Trim(name, ".") == "" {
		return "file"
	}
	return name
}

// oneLine returns the start of a text, with spaces for its control characters.
func oneLine(text string, characters int) string {
	line := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	return strings.TrimSpace(string(line[:min(len(line), characters)]))
}
