package backup

import (
	"context"
	"errors"
	"fmt"

	"warren/pkg/store"
)

// ErrUnfinished means that an installation is empty only because a restore into it has not ended well.
var ErrUnfinished = errors.New("a restore into this installation has not finished, so it is empty; unless that is still running, " +
	"run `warren restore` again, or start afresh with a new database and blob store")

// Begin marks an installation as waiting for [Reader.Restore], whose last transaction takes the mark away.
func Begin(ctx context.Context, st *store.Store) error {
	if err := st.Write().SetRestoring(ctx, true); err != nil {
		return fmt.Errorf("mark the restore as begun: %w", err)
	}
	return nil
}

// CheckFinished fails with [ErrUnfinished] while an installation has that mark, unless it has come into
// use through services that were running already. No restore could end then, and nothing would start again.
func CheckFinished(ctx context.Context, st *store.Store) error {
	installation, err := st.Read().Installation(ctx)
	if err != nil {
		return fmt.Errorf("read the installation: %w", err)
	}
	if !installation.Restoring {
		return nil
	}
	switch err := CheckUnused(ctx, st); {
	case errors.Is(err, ErrInUse):
		return nil
	case err != nil:
		return err
	}
	return ErrUnfinished
}
