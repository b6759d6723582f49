package search

import "context"

// Func searches one workspace, but for the files that hides reports, unless
// that is nil. It sees every change that was committed before it was called.
type Func func(ctx context.Context, query Query, limit int, hides func(path string) bool) (Result, error)

// The number of hits that a search gives unless told, and at most.
const (
	DefaultLimit = 10
	MaxLimit     = 100
)

// Hit is a [Match] with its text.
type Hit struct {
	Path string
	// Mount is where the file comes from.
	Mount string
	// Line is from 1, and Text is its [Query.Excerpt].
	Line int
	Text string
	// At most one of these is set.
	Page  int
	Sheet string
}

// Result is the answer to a search of a workspace.
type Result struct {
	// Hits has the best first.
	Hits []Hit
	// Gaps has up to [MaxGaps], and is empty if everything was searched.
	Gaps []Gap
	// ByMeaning is false if only the words of the query were looked for.
	ByMeaning bool
}
