//go:build unix

package projection

import (
	"io/fs"
	"syscall"
)

// onlyFolder keeps an open from hanging on a pipe that has taken a folder's place.
const onlyFolder = syscall.O_DIRECTORY

func (*record) statOf(info fs.FileInfo) stat {
	raw := info.Sys().(*syscall.Stat_t)
	return stat{size: info.Size(), modified: info.ModTime().UnixNano(), changed: changeTime(raw), inode: raw.Ino, executable: info.Mode()&0o100 != 0}
}
