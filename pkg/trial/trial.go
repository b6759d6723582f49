// Package trial runs an agent's checks on a candidate, beside a baseline, and keeps the results.
//
// An attempt is an ordinary run, by a principal that exists only until its
// result is kept. All state is in SQL: a [Store] starts, reads and cancels
// trials, and the [Conductor] of any runner moves them on.
//
// An attempt that could not be made is neither a pass nor a failure, and is not cached.
package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Limits on trials.
const (
	// MaxOpen is for one user with one agent.
	MaxOpen = 10
	// MaxKept is for each purpose there.
	MaxKept = 50
	// MaxFiles is how many files a side may be given, and how many it may hide.
	MaxFiles = 2000
	// MaxKeyLength is in bytes.
	MaxKeyLength = 255
)

// Store starts, reads and cancels trials.
type Store struct {
	Store      *store.Store
	Workspaces *workspace.Opener
	Profiles   *profile.Catalog
	Bus        *bus.Bus
}

// Purpose names what acts on a trial's end, in [Conductor.Ended]. The empty one is nothing.
type Purpose string

// Order is a trial that is asked for. Its JSON form is stored.
type Order struct {
	// Baseline may be nil. The checks are those of the candidate's revision, on both sides.
	Baseline  *Side `json:"baseline,omitempty"`
	Candidate Side  `json:"candidate"`
	// Checks has the paths of those to run. Empty is all.
	Checks []string `json:"checks,omitempty"`
	// Fresh makes every attempt, even those whose results are cached.
	Fresh bool `json:"fresh,omitempty"`

	// Shared lets the agent's editors see the trial, and so whatever its runs quote of the sides' files.
	// Otherwise only its starter does. [access.Checker.Trial] says who gets no more than counts.
	Shared  bool    `json:"-"`
	Purpose Purpose `json:"-"`
	// Key, unless it is empty, makes the order harmless to repeat: one workspace has one trial for a purpose and a key.
	Key string `json:"-"`
}

// Side is a version of an agent. Its JSON form is stored.
type Side struct {
	// Revision is of the definition. Any may be named, even one that the starter may not read.
	Revision int64 `json:"revision"`
	// ModelID is nil for the model in the revision's settings, and empty for the default.
	ModelID *string `json:"modelId,omitempty"`
	// Files are in each attempt's personal tree, in the place of any that the definition has at their paths.
	// Hidden has more files and folders that the definition is to lack. With either, results are cached for the starter alone.
	Files  []workspace.Reference `json:"-"`
	Hidden []string              `json:"hidden,omitempty"`
}

// role is which side of its trial one is. The names are stored.
type role string

const (
	baseline  role = "baseline"
	candidate role = "candidate"
)

func (o *Order) sides() map[role]*Side {
	sides := map[role]*Side{candidate: &o.Candidate}
	if o.Baseline != nil {
		sides[baseline] = o.Baseline
	}
	return sides
}

func (o *Order) validate() error {
	switch {
	case len(o.Checks) > check.MaxChecks:
		return fault.New(fault.Invalid, "invalid_field", "a trial may name at most %d checks", check.MaxChecks)
	case len(o.Key) > MaxKeyLength:
		return fault.New(fault.Invalid, "invalid_field", "Idempotency-Key may have at most %d bytes", MaxKeyLength)
	}
	for _, side := range o.sides() {
		if err := side.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Side) validate() error {
	if max(len(s.Files), len(s.Hidden)) > MaxFiles {
		return fault.New(fault.TooLarge, "too_many_files", "a trial can add or hide at most %d files", MaxFiles)
	}
	given := map[string]bool{}
	for _, file := range s.Files {
		if given[file.Path] {
			return fault.New(fault.Invalid, "invalid_path", "a trial was given %.200q twice", file.Path)
		}
		given[file.Path] = true
	}
	for _, path := range s.covered() {
		if clean, _ := workspace.CleanPath(path); clean != path || !slices.Contains(workspace.Mounts(path), vfs.MountPersonal) {
			return fault.New(fault.Invalid, "invalid_path", "a trial can't add or hide %.200q", path)
		}
	}
	return nil
}

// covered returns the paths at which the definition is not seen.
func (s *Side) covered() []string {
	paths := slices.Clone(s.Hidden)
	for _, file := range s.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

// Open stores a trial in the caller's transaction, and reads no blob. The proof's principal pays.
// A runner takes it up within seconds, or at once after [bus.Bus.WakeTrials].
//
// A Busy fault, for too many open trials, comes before anything is written, so the transaction can go on.
func Open(ctx context.Context, tx *db.Queries, agent access.Agent, order Order) (trialID string, err error) {
	if err := cmp.Or(agent.Need(access.Use), order.validate()); err != nil {
		return "", err
	}
	row := db.CreateTrialParams{
		ID: id.New(), AgentID: agent.ID(), UserID: agent.Principal(), Purpose: string(order.Purpose), Shared: order.Shared, CandidateRevision: order.Candidate.Revision,
	}
	if row.IdempotencyKey = row.ID; order.Key != "" {
		row.IdempotencyKey = digest(order.Key)
	}
	if order.Baseline != nil {
		row.BaselineRevision = order.Baseline.Revision
	}
	if row.Request, err = json.Marshal(order); err != nil {
		return "", err
	}
	if trialID, err = create(ctx, tx, row); err != nil || trialID != row.ID {
		return trialID, err
	}
	return trialID, pin(ctx, tx, trialID, order)
}

// pin keeps the sides' files under the trial's id, in a folder for each.
func pin(ctx context.Context, tx *db.Queries, trialID string, order Order) error {
	var files []workspace.Reference
	for role, side := range order.sides() {
		for _, file := range side.Files {
			files = append(files, workspace.Reference{Path: string(role) + "/" + file.Path, Content: file.Content})
		}
	}
	return workspace.Pin(ctx, tx, trialID, files)
}

// pinned returns one side's.
func (s Store) pinned(ctx context.Context, trialID string, side role) (files []workspace.Reference, _ error) {
	all, err := workspace.Pinned(ctx, s.Store.Read(), trialID)
	for _, file := range all {
		if path, ok := strings.CutPrefix(file.Path, string(side)+"/"); ok {
			files = append(files, workspace.Reference{Path: path, Content: file.Content})
		}
	}
	return files, err
}

// create returns the id of an earlier trial with the same key, if there is one.
func create(ctx context.Context, tx *db.Queries, row db.CreateTrialParams) (string, error) {
	key := db.TrialByKeyParams{UserID: row.UserID, AgentID: row.AgentID, Purpose: row.Purpose, IdempotencyKey: row.IdempotencyKey}
	if earlier, err := tx.TrialByKey(ctx, key); !store.NoRows(err) {
		return earlier, err
	}
	open, err := tx.CountOpenTrials(ctx, db.CountOpenTrialsParams{UserID: row.UserID, AgentID: row.AgentID})
	if err != nil {
		return "", fmt.Errorf("count open trials: %w", err)
	}
	if open >= MaxOpen {
		return "", fault.New(fault.Busy, "too_many_trials", "%d of your trials of this agent are still running; wait for one, or cancel it", open)
	}
	switch created, err := tx.CreateTrial(ctx, row); {
	case err != nil:
		return "", fmt.Errorf("create a trial: %w", err)
	case created == 0:
		return tx.TrialByKey(ctx, key)
	}
	return row.ID, nil
}

// Start is [Open] in a transaction of its own, for the actor in ctx. It also reads the checks,
// so that the trial has its cached results at once, and an order that can't be carried out is refused.
func (s Store) Start(ctx context.Context, agent access.Agent, order Order) (trialID string, _ error) {
	planned, attempts, err := s.plan(ctx, agent, order)
	if err != nil {
		return "", err
	}
	defer s.Bus.WakeTrials()
	err = s.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		if trialID, err = Open(ctx, tx, agent, order); err != nil {
			return err
		}
		return savePlan(ctx, tx, trialID, planned, attempts)
	})
	return trialID, err
}

// whileOpen runs a transaction with a trial locked, unless that has ended or been erased.
func whileOpen(ctx context.Context, st *store.Store, trialID string, change func(*db.Queries) error) error {
	return st.Tx(ctx, func(tx *db.Queries) error {
		if _, err := tx.LockOpenTrial(ctx, trialID); err != nil {
			return store.UnlessNoRows(err)
		}
		return change(tx)
	})
}
