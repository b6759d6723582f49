package indexes

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/pkg/access"
	"warren/pkg/search"
	"warren/pkg/workspace"
	"warren/services/runner/internal/senses"
)

// Of returns the search of the files that a view of a workspace has.
func (c *Cache) Of(files *workspace.CompositeFilesystem) search.Func {
	return func(ctx context.Context, query search.Query, limit int, hides func(string) bool) (search.Result, error) {
		var meaning func(context.Context) search.Meaning
		v, err := c.visit(ctx, files, func() (senses.Senses, error) {
			aids, err := c.aids(ctx, files.Proof(), hides)
			meaning = c.understand(aids.Embedder, query)
			return aids, err
		})
		if err != nil {
			return search.Result{}, err
		}
		understood := meaning(ctx)
		for _, e := range v.entries {
			if understood.Model != "" {
				e.embedding.await(ctx, vectorPatience)
			}
		}
		result, moved, err := v.search(ctx, query, understood, limit, hides)
		if moved && err == nil {
			result, _, err = v.search(ctx, query, understood, limit, hides)
		}
		result.ByMeaning = understood.Model != ""
		return result, err
	}
}

func (c *Cache) aids(ctx context.Context, agent access.Agent, hides func(string) bool) (senses.Senses, error) {
	if c.Senses == nil {
		return senses.Senses{}, nil
	}
	return c.Senses.For(ctx, agent, hides)
}

// visit is one request's use of the indexes of a view's trees.
type visit struct {
	*Cache
	aids    senses.Senses
	trees   []workspace.Snapshot
	entries []*entry
}

// visit brings the indexes up to date, sets the models to work, and waits a while for new documents and scans.
// It calls aids beside the first of those, so that looking for models costs a search no time.
func (c *Cache) visit(ctx context.Context, view *workspace.CompositeFilesystem, aids func() (senses.Senses, error)) (*visit, error) {
	v := &visit{Cache: c}
	var looking errgroup.Group
	looking.Go(func() (err error) {
		v.aids, err = aids()
		return err
	})
	backlogs, err := v.enter(ctx, view)
	if err := cmp.Or(err, looking.Wait()); err != nil {
		return nil, err
	}
	// No turn is held while documents are waited for, since adding one takes them all.
	patient, cancel := context.WithTimeout(ctx, c.Patience)
	defer cancel()
	for _, backlog := range backlogs {
		c.await(patient, backlog)
	}
	if v.aids.Viewer != nil {
		if err := v.each(ctx, v.startViewing); err != nil {
			return nil, err
		}
		for _, e := range v.entries {
			e.viewing.await(patient, c.Patience)
		}
	}
	if v.aids.Embedder != nil {
		return v, v.each(ctx, v.startEmbedding)
	}
	return v, nil
}

func (v *visit) enter(ctx context.Context, view *workspace.CompositeFilesystem) (backlogs []backlog, err error) {
	if v.trees, err = view.Snapshots(ctx); err != nil {
		return nil, err
	}
	for i, tree := range v.trees {
		e := v.entry(tree.Key)
		if err := v.hold(ctx, e, tree); err != nil {
			return nil, err
		}
		v.entries, v.trees[i], backlogs = append(v.entries, e), e.tree, append(backlogs, e.backlog)
		e.turns.Release(1)
	}
	return backlogs, nil
}

func (v *visit) each(ctx context.Context, use func(*entry)) error {
	return v.withIndexes(ctx, func([]*search.Index) {
		for _, e := range v.entries {
			use(e)
		}
	})
}

// withIndexes lends them to use, and leaves in trees the moments that they are of.
func (v *visit) withIndexes(ctx context.Context, use func([]*search.Index)) error {
	indexes := make([]*search.Index, len(v.trees))
	// Every search takes the definition before the personal tree, so none can deadlock.
	for i, e := range v.entries {
		if err := v.hold(ctx, e, v.trees[i]); err != nil {
			return err
		}
		defer e.turns.Release(1)
		v.trees[i], indexes[i] = e.tree, e.index
	}
	use(indexes)
	return nil
}

// search reports moved if a model had read more of a file that matched, which has been indexed again since.
func (v *visit) search(ctx context.Context, query search.Query, meaning search.Meaning, limit int, hides func(string) bool) (_ search.Result, moved bool, _ error) {
	var matches []search.Match
	var gaps []search.Gap
	err := v.withIndexes(ctx, func(indexes []*search.Index) {
		var mounts []string
		for _, tree := range v.trees {
			mounts = append(mounts, tree.Mount)
		}
		matches, gaps = meaning.Rank(query, limit, hides, indexes...), search.Gaps(hides, mounts, indexes...)
		for i, gap := range gaps {
			gaps[i].Problem = v.status(indexes[slices.Index(mounts, gap.Mount)], gap.Path).Problem
		}
	})
	if err != nil {
		return search.Result{}, false, err
	}
	result, outdated, err := v.reader.quote(ctx, v.trees, query, matches)
	for i := 0; err == nil && i < len(outdated); i++ {
		err = v.reindex(ctx, v.entries[outdated[i].Index], outdated[i].Path)
	}
	result.Gaps = append(result.Gaps, gaps...)
	result.Gaps = result.Gaps[:min(len(result.Gaps), search.MaxGaps)]
	return result, len(outdated) > 0, err
}

// status is the index's, unless the vision model has yet to read the file.
func (v *visit) status(index *search.Index, path string) search.Status {
	status := index.Status(path)
	if v.aids.Viewer != nil && status.Scans.Left > 0 && status.Scans.Due(v.aids.Viewer.ID(), time.Now()) && !v.aids.Withholds(path) {
		status.State, status.Problem = search.StillReading.State, search.StillReading.Problem
	}
	return status
}
