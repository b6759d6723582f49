package store

import (
	"context"
	"fmt"

	"warren/pkg/store/db"
)

// Setup is what admins have set for everyone. Every run needs it and it seldom changes, so a process
// keeps one copy for as long as the installation's stamp stays the same. That copy is shared: don't change it.
//
// What it is read from is written inside [Store.Administer], since that is what moves the stamp.
type Setup struct {
	db.SetupRow
	Models []db.ModelProfile
	// Terms has a row for each group that a model is limited to, or one with no group.
	Terms []db.AllModelTermsRow
	Hosts []db.EgressHost
}

// Setup returns it as it is now.
func (s *Store) Setup(ctx context.Context) (*Setup, error) {
	stamp, err := s.Read().SetupStamp(ctx)
	if err != nil {
		return nil, fmt.Errorf("read when the setup changed: %w", err)
	}
	return s.SetupAt(ctx, stamp)
}

// SetupAt is [Store.Setup] for a caller that has just read the stamp along with something else.
func (s *Store) SetupAt(ctx context.Context, stamp int64) (*Setup, error) {
	if kept := s.setup.Load(); kept != nil && kept.SetupStamp == stamp {
		return kept, nil
	}
	setup, err := readSetup(ctx, s.Read())
	if err != nil {
		return nil, fmt.Errorf("read the setup: %w", err)
	}
	s.setup.Store(setup)
	return setup, nil
}

// readSetup reads the stamp first, so a copy that a change lands in the middle of is out of date from the start.
func readSetup(ctx context.Context, q *db.Queries) (_ *Setup, err error) {
	var setup Setup
	if setup.SetupRow, err = q.Setup(ctx); err != nil {
		return nil, err
	}
	if setup.Models, err = q.ModelProfiles(ctx); err != nil {
		return nil, err
	}
	if setup.Terms, err = q.AllModelTerms(ctx); err != nil {
		return nil, err
	}
	setup.Hosts, err = q.EgressHosts(ctx)
	return &setup, err
}
