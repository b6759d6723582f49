package outbox

import (
	"context"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// maxLinks bounds the links that are looked up for one answer, and maxFiles what it sends.
const maxLinks, maxFiles = 100, 10

var (
	markdownLink = regexp.MustCompile(`\]\(\s*(?:<([^<>\n]+)>|((?:[^\n()]|\([^\n()]*\))+))`)
	linkTitle    = regexp.MustCompile(`(?:\s+(?:"[^"]*"|'[^']*'))?\s*$`)
)

// linkedPaths returns the paths that an answer's links may mean. Models escape a name's spaces, % and # or don't,
// so it has both readings. A citation keeps its fragment, and so names no file.
func linkedPaths(answer string) (paths []string) {
	for _, match := range markdownLink.FindAllStringSubmatch(answer, maxLinks) {
		target := strings.TrimPrefix(match[1]+linkTitle.ReplaceAllString(match[2], ""), "/workspace/")
		if strings.Contains(target, "://") {
			continue
		}
		if unescaped, err := url.PathUnescape(target); err == nil && unescaped != target {
			paths = append(paths, unescaped)
		}
		paths = append(paths, target)
	}
	return paths
}

// personalFiles never shows the definition, not even for the agent's owner.
func (l *letter) personalFiles(agent access.Agent) *workspace.CompositeFilesystem {
	return l.Workspaces.Open(agent.AtMost(access.Use))
}

// attachments has a part for each personal file that an answer links to, since the link leads nowhere in a chat.
func (l *letter) attachments(ctx context.Context, agent access.Agent, answer string) (parts []channel.Part, _ error) {
	limit, seen := l.speaker.Limits().FileSize, map[string]bool{}
	for _, linked := range linkedPaths(answer) {
		file, err := l.personalFiles(agent).File(ctx, linked)
		refusal, refused := fault.As(err)
		switch {
		case refused && refusal.Kind != fault.Unavailable:
			continue
		case err != nil:
			return nil, err
		case seen[file.Path], file.Mount != vfs.MountPersonal, permission.HoldsCredentials(file.Path):
			continue
		case len(seen) == maxFiles:
			return append(parts, l.cut(l.chat.Words().Say("The other files were not sent: a reply takes at most %d.", maxFiles))...), nil
		case limit == 0:
			parts = append(parts, l.cut(l.chat.Words().Say("%s was not sent: this channel takes no files.", path.Base(file.Path)))...)
		case file.Size > limit:
			parts = append(parts, l.cut(l.chat.Words().Say("%s was not sent: this channel takes files of up to %s.", path.Base(file.Path), humanize.IBytes(uint64(limit))))...)
		default:
			parts = append(parts, channel.Part{Path: file.Path, Version: file.Version})
		}
		seen[file.Path] = true
	}
	return parts, nil
}

func (l *letter) file(ctx context.Context, part channel.Part) (*adapter.File, error) {
	in, err := l.source(ctx)
	var file vfs.File
	if err == nil {
		file, err = l.personalFiles(in.Agent()).Version(ctx, part.Path, part.Version)
	}
	if fault.Is(err, fault.NotFound) {
		return nil, fault.New(fault.Invalid, "file_gone", "a file was erased before it could be sent")
	}
	if err != nil {
		return nil, err
	}
	content, err := file.ReadAll(ctx)
	return &adapter.File{Name: path.Base(file.Path), Content: content}, err
}
