package projection

import "io/fs"

// onlyFolder is not needed where pipes are not files.
const onlyFolder = 0

// statOf takes the executable bit from the workspace. Windows has none, and a sync must not clear it for everyone else.
func (r *record) statOf(info fs.FileInfo) stat {
	modified := info.ModTime().UnixNano()
	return stat{size: info.Size(), modified: modified, changed: modified, executable: r.base.Executable}
}
