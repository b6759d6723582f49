package indexes

import (
	"context"

	jobs "warren/pkg/job"
)

// failed lets admins know of work in the background, and returns the error to log.
func (c *Cache) failed(ctx context.Context, work string, err error) error {
	if c.Store == nil {
		return err
	}
	return jobs.Job{Kind: jobs.Indexing, Name: work}.Ended(ctx, c.Store, err)
}
