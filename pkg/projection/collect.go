package projection

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"

	"warren/pkg/fault"
)

// maxRounds allows for a conflict, and then for its copy's name being taken too.
const maxRounds = 3

// Collect stages the directory's changes in the workspace.
func Collect(ctx context.Context, workspace Workspace, directory Directory) (Report, error) {
	c := collector{workspace: workspace, directory: directory, staged: map[string]bool{}, withheld: map[string]string{}}
	for range maxRounds {
		if again, err := c.round(ctx); err != nil || !again {
			return c.report, err
		}
	}
	return c.report, nil
}

type collector struct {
	workspace Workspace
	directory Directory
	report    Report
	staged    map[string]bool
	// withheld has the reasons of those among them that are, by path.
	withheld map[string]string
}

// round reports whether the workspace turned a change down, after which the directory needs putting right.
func (c *collector) round(ctx context.Context) (again bool, _ error) {
	// Without this, what a neighbour has committed from the same directory would look like a conflict.
	stamp, err := project(ctx, c.workspace, c.directory)
	if err != nil {
		return false, err
	}
	changes, err := c.directory.Changes(ctx)
	if err != nil {
		return false, err
	}
	if !withinLimits(changes.Files) {
		return false, errOverLimit
	}
	c.report.Conflicted.extend(changes.Conflicted)
	c.report.LeftBehind.extend(changes.LeftBehind)
	if len(changes.LeftOut.Notes) > 0 {
		// Each listing tells all that is left out.
		c.report.LeftOut = List{}
		c.report.LeftOut.extend(changes.LeftOut)
	}
	if len(changes.Files)+len(changes.Conflicted.Notes)+len(changes.LeftBehind.Notes)+len(changes.LeftOut.Notes) == 0 {
		return false, nil
	}
	settlement := Settlement{Stamp: stamp}
	for _, change := range changes.Files {
		if err := c.stage(ctx, change, &settlement); err != nil {
			return false, err
		}
	}
	if err := c.undoRefusedMoves(ctx, changes.Files, &settlement); err != nil {
		return false, err
	}
	for _, entry := range settlement.Staged {
		if reason, withheld := c.withheld[entry.Path]; withheld {
			c.report.Withheld.add(entry.Path, reason)
			again = true
		} else if entry.Version == "" {
			c.report.Deleted.add(entry.Path, "")
		} else {
			c.report.Written.add(entry.Path, "")
		}
	}
	return again || len(settlement.Stale)+len(settlement.Refused) > 0, c.directory.Settle(ctx, settlement)
}

func withinLimits(changes []Change) bool {
	var writes, size int64
	for _, change := range changes {
		if change.Size < 0 || change.Size > MaxFileSize {
			return false
		}
		if change.Version != "" {
			writes, size = writes+1, size+change.Size
		}
	}
	return len(changes) <= maxChanges && writes <= MaxWrites && size <= MaxWrittenSize
}

func (c *collector) stage(ctx context.Context, change Change, settlement *Settlement) (err error) {
	if c.staged[change.Path] {
		return nil
	}
	if change.Version == "" {
		err = c.workspace.Delete(ctx, change.Path, change.Base)
	} else {
		err = c.write(ctx, change.Path, change.Base, change.Entry)
	}
	// To the directory it is a change that was committed and then undone.
	if withheld, ok := errors.AsType[*Withheld](err); ok {
		c.withheld[change.Path], err = withheld.Reason, nil
	}
	switch refusal := refusalOf(err); {
	case err == nil:
		c.staged[change.Path] = true
		settlement.Staged = append(settlement.Staged, change.Entry)
	case errors.Is(err, errStillChanging):
		c.report.LeftBehind.add(change.Path, "still being written; it is saved with a later command")
	case refusal == nil:
		return err
	case refusal.Kind == fault.Stale:
		settlement.Stale = append(settlement.Stale, change.Path)
	default:
		c.report.Refused.add(change.Path, refusal.Message)
		settlement.Refused = append(settlement.Refused, change.Path)
	}
	return nil
}

// write stages one of the directory's files at a path.
func (c *collector) write(ctx context.Context, path, base string, from Entry) error {
	contents := &checkedReader{ctx: ctx, directory: c.directory, want: from, sum: sha256.New()}
	err := c.workspace.Write(ctx, path, base, from.Executable, contents)
	return cmp.Or(contents.failure, err)
}

// refusalOf returns nil unless the workspace turned a change down.
func refusalOf(err error) *fault.Error {
	if refusal, isFault := fault.As(err); isFault && refusal.Kind != fault.Unavailable {
		return refusal
	}
	return nil
}

var errStillChanging = errors.New("the file changed while it was read")

// checkedReader ends cleanly only if it has read exactly the version that it wants.
type checkedReader struct {
	ctx       context.Context
	directory Directory
	want      Entry

	sum     hash.Hash
	offset  int64
	unread  []byte
	failure error
}

func (r *checkedReader) Read(p []byte) (int, error) {
	if r.failure == nil && len(r.unread) == 0 && r.offset < r.want.Size {
		r.failure = r.fetch()
	}
	if r.failure != nil {
		return 0, r.failure
	}
	if len(r.unread) == 0 {
		return 0, io.EOF
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *checkedReader) fetch() error {
	data, err := r.directory.Read(r.ctx, r.want.Path, r.offset)
	if err != nil {
		return err
	}
	// What has been appended since is a later change, so a log that keeps growing is saved too.
	r.unread = data[:min(int64(len(data)), r.want.Size-r.offset)]
	r.offset += int64(len(r.unread))
	r.sum.Write(r.unread)
	if len(data) == 0 || r.offset == r.want.Size && hex.EncodeToString(r.sum.Sum(nil)) != r.want.Version {
		return errStillChanging
	}
	return nil
}
