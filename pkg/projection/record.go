package projection

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// unknown is the content of what can't be hashed. It equals no version.
var unknown = Content{Version: "?"}

// record is what a folder knows of one path.
type record struct {
	// base is what the workspace had when the file was last in step with it.
	base   Content
	offers []Offer

	stat stat
	// version is the hash that goes with stat, or "" if it has yet to be taken.
	version string
	// racy marks a hash that was taken so soon after a write that another could leave stat as it is.
	racy bool
	// kept marks a file that stays here unreported, until it changes again.
	kept bool
	// scan is the last one that found a regular file here.
	scan int
}

// stat includes the time of the last change to the inode, which no program can set back.
type stat struct {
	size, modified, changed int64
	inode                   uint64
	executable              bool
}

func (r *record) observe(info fs.FileInfo) {
	if now := r.statOf(info); now != r.stat {
		r.stat, r.version, r.kept = now, "", false
	} else if r.racy {
		r.version = ""
	}
}

// tick is the longest that the file system's clock may stand still.
func (s stat) tick() time.Duration {
	if s.changed%int64(time.Second) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// doubtClosed drops the hashes of the files that may have been written unbeknown to stat.
func (f *Folder) doubtClosed() {
	names, complete := f.closings.take()
	if !complete {
		names = slices.Collect(maps.Keys(f.records))
	}
	for _, name := range names {
		if r := f.records[name]; r != nil {
			r.version = ""
		}
	}
}

// content hashes the file only if what was observed last does not vouch for it.
func (f *Folder) content(name string, r *record) Content {
	if r.version == "" {
		if r.stat.size > MaxFileSize {
			return unknown
		}
		r.racy = time.Since(time.Unix(0, r.stat.changed)) < r.stat.tick()
		file, err := f.open(name)
		if err != nil {
			return unknown
		}
		defer file.Close()
		sum := sha256.New()
		if _, err := io.CopyN(sum, file, r.stat.size); err != nil {
			return unknown
		}
		r.version = hex.EncodeToString(sum.Sum(nil))
	}
	return Content{Version: r.version, Size: r.stat.size, Executable: r.stat.executable}
}
