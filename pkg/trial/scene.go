package trial

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/id"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Scene is what an attempt works with.
type Scene struct {
	// Files is its workspace, whose definition has no checks.
	Files *workspace.CompositeFilesystem
	Check check.Check
}

// Scene returns that of the attempt whose principal a proof is of.
func (s Store) Scene(ctx context.Context, agent access.Agent) (Scene, error) {
	a, err := s.pending(ctx, agent.Principal())
	if err != nil {
		return Scene{}, err
	}
	return s.sceneOf(ctx, agent, a)
}

// attempt is one that has no verdict yet, with its trial.
type attempt struct {
	id string
	db.PendingAttemptRow
	plan plan
}

func (a attempt) side() plannedSide { return a.plan.Sides[role(a.Side)] }

func (s Store) pending(ctx context.Context, attemptID string) (a attempt, err error) {
	a.id = attemptID
	if a.PendingAttemptRow, err = store.Find(ctx, "attempt", attemptID, s.Store.Read().PendingAttempt); err == nil {
		a.plan, err = planOf(a.Trial)
	}
	return a, err
}

func (s Store) sceneOf(ctx context.Context, agent access.Agent, a attempt) (Scene, error) {
	stored, err := check.Load(ctx, s.definitionAt(agent, a.Trial.CandidateRevision), a.CheckPath)
	if err != nil {
		return Scene{}, err
	}
	if stored.Problem != "" {
		return Scene{}, fmt.Errorf("attempt %s has a check that this version of Warren can't read", a.id)
	}
	omitted := slices.Concat([]string{vfs.ChecksFolder}, a.side().Omitted)
	for _, file := range stored.Files {
		if slices.Contains(workspace.Mounts(file.Path), vfs.MountDefinition) && len(rivalsOf(file.Path)) == 0 {
			omitted = append(omitted, file.Path)
		}
	}
	return Scene{Files: s.definitionAt(agent, a.side().Revision).Without(omitted...), Check: stored.Check}, nil
}

// stage gives an attempt its files and queues its run. It can be done again after a crash.
func (s Store) stage(ctx context.Context, a attempt, scene Scene) error {
	if err := s.furnish(ctx, a, scene); err != nil {
		return err
	}
	var history []run.Earlier
	for _, turn := range scene.Check.Earlier {
		history = append(history, run.Earlier{Message: run.Message{Text: turn.User}, Answer: turn.Agent})
	}
	message := run.Message{Text: scene.Check.Message, ModelID: new(a.side().ModelID)}
	for _, file := range scene.Check.Files {
		if file.Attach {
			message.Attachments = append(message.Attachments, file.Path)
		}
	}
	opening, err := run.NewOpening(ctx, scene.Files, history, message)
	if err != nil {
		return err
	}
	defer s.Bus.Wake()
	return whileOpen(ctx, s.Store, a.Trial.ID, func(tx *db.Queries) error {
		runID := id.New()
		if first, err := tx.SetAttemptRun(ctx, db.SetAttemptRunParams{ID: a.id, RunID: runID}); err != nil || first == 0 {
			return err
		}
		return opening.Queue(ctx, tx, runID)
	})
}
