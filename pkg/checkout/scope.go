package checkout

import (
	"io"
	"path"
	"strings"

	"warren/pkg/archive"
	"warren/pkg/projection"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// takesPart holds in both directions. So a draft can't put a .git in someone's checkout either.
func takesPart(name string) bool {
	if name == workspace.SettingsPath || name == path.Dir(workspace.SettingsPath) {
		return true
	}
	top, _, _ := strings.Cut(name, "/")
	top, err := workspace.CleanPath(top)
	return err == nil && workspace.Mounts(top)[0] == vfs.MountDefinition && archive.Clutter(name) == ""
}

// scope also keeps back what is only ever local, unless the draft has that name:
// the folder's side of a conflict, credentials, what is listed as private, and what git ignores.
func (p *pass) scope(name string) bool {
	original, setAside := projection.SetAsideFrom(name)
	switch {
	case p.draft.files[name] != nil || p.draft.folders[name]:
		return true
	case setAside && takesPart(original):
		p.unresolved = append(p.unresolved, name)
	case !takesPart(name) || p.holdsCredentials(name) || p.private[name] || archive.Outermost(name, p.private) != "":
	case p.gitIgnored[name] || archive.Outermost(name, p.gitIgnored) != "":
		p.ignored = append(p.ignored, name)
	default:
		return true
	}
	return false
}

func (p *pass) holdsCredentials(name string) bool {
	file := archive.Of(name, nil)
	if info, err := p.root.Lstat(name); err == nil && info.Mode().IsRegular() {
		file.Size, file.Open = info.Size(), func() (io.ReadCloser, error) { return p.root.Open(name) }
	}
	return file.HoldsCredentials()
}
