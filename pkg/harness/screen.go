package harness

import (
	"context"
	"iter"
	"sync/atomic"

	"warren/pkg/permission"
	"warren/pkg/vfs"
)

// screened is the workspace as far as the policy lets a call go beyond what it was judged for.
type screened struct {
	vfs.Reader
	policy permission.Policy
	// hid is atomic because a tool may search in parallel.
	hid atomic.Bool
}

func (s *screened) List(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.screen(s.Reader.List(ctx, folder))
}

func (s *screened) Walk(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.screen(s.Reader.Walk(ctx, folder))
}

func (s *screened) Find(ctx context.Context, folder, ending string) iter.Seq2[vfs.File, error] {
	return s.screen(s.Reader.Find(ctx, folder, ending))
}

// screen leaves out the files that the model may not read. A call that names one is judged for it instead.
func (s *screened) screen(files iter.Seq2[vfs.File, error]) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		for file, err := range files {
			if err == nil && s.policy.Hides(file.Path) {
				s.hid.Store(true)
			} else if !yield(file, err) {
				return
			}
		}
	}
}

// screenedStage is what a call is given.
type screenedStage struct {
	*screened
	vfs.Writer
}
