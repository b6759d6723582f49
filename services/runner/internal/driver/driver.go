// Package driver joins a claimed run to the harness: it finds the run's
// workspace and model, and connects its journal and its watchers.
package driver

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/tool"
	"warren/pkg/workspace"
)

// maxStrikes is how often in a row a run may be dropped before it is given up on.
const maxStrikes = 5

// Driver holds what all runs share.
type Driver struct {
	Access     *access.Checker
	Workspaces *workspace.Opener
	Bus        *bus.Bus
	Profiles   *profile.Catalog
	Client     *http.Client
	Tools      tool.Set
	Gate       harness.Gate
	Log        *slog.Logger
}

// Drive implements the scheduler's Driver.
func (d *Driver) Drive(ctx context.Context, claim *run.Claim, handover <-chan struct{}) (next string, err error) {
	ctx, interrupt := context.WithCancelCause(access.WithActor(ctx, access.Actor{ID: claim.UserID}))
	defer interrupt(nil)
	preview := newPreview(d.Bus, claim)
	defer preview.close()
	stop, err := d.Bus.OnCommand(claim.ConversationID, func(command bus.Command) {
		if command.Cancel == claim.RunID {
			interrupt(harness.ErrCancelled)
		}
		if command.Replay {
			preview.replay()
		}
	})
	if err != nil {
		return "", err
	}
	defer stop()

	record := &claimJournal{claim: claim, preview: preview, interrupt: interrupt, handover: handover}
	work := harness.Run{
		ID: claim.RunID, ConversationID: claim.ConversationID, DefinitionRevision: claim.DefinitionRevision,
		Tools: d.Tools, Gate: d.Gate, Journal: record, Preview: preview.add, Log: d.Log.With("run", claim.RunID),
	}
	if err = d.equip(ctx, claim, &work, record); err == nil {
		err = harness.Drive(ctx, work)
	} else if cause := context.Cause(ctx); cause != nil {
		err = harness.Abort(ctx, work, cause)
	} else {
		err = harness.Abort(ctx, work, err)
	}
	return record.next, err
}

// equip gives a run its workspace, limits and model, or the reason why it must end.
func (d *Driver) equip(ctx context.Context, claim *run.Claim, work *harness.Run, record *claimJournal) error {
	if claim.CancelRequested {
		return harness.ErrCancelled
	}
	if claim.Strikes >= maxStrikes {
		return &journal.Failure{
			Reason:  "internal",
			Message: fmt.Sprintf("Warren failed or stopped %d times in a row at the same step of this run; the runners' logs have the cause", claim.Strikes),
		}
	}
	agent, err := d.Access.Agent(ctx, claim.AgentID, access.Use)
	if fault.Is(err, fault.NotFound) {
		return harness.ErrCancelled
	}
	if err != nil {
		return err
	}
	record.files = d.Workspaces.Open(agent)
	settings, err := record.files.Settings(ctx, claim.DefinitionRevision)
	if err != nil {
		return err
	}
	work.Files, work.MaxSteps, work.MaxTime = record.files, settings.StepLimit(), settings.TimeLimit()

	configs, err := d.Profiles.Choose(ctx, claim.ModelID, settings.ModelID)
	if err != nil {
		return err
	}
	if len(configs) == 0 {
		return &journal.Failure{Reason: "no_model", Message: "no model is connected; an admin can add one under Models"}
	}
	work.ModelID = configs[0].ID
	work.Model, err = d.connect(configs)
	return err
}

// connect returns the first model, falling back on the rest.
func (d *Driver) connect(configs []provider.Config) (model.Model, error) {
	var chain model.Model
	for _, config := range configs {
		one, err := provider.New(config, d.Client)
		if err != nil {
			return nil, &journal.Failure{Reason: "model_rejected", Message: err.Error()}
		}
		if chain == nil {
			chain = model.Retrying(one)
		} else {
			chain = model.WithFallback(chain, model.Retrying(one))
		}
	}
	return chain, nil
}
