// Package driver joins a claimed run to the harness: it finds the run's
// workspace and model, and connects its journal and its watchers.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/lesson"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/telemetry/genai"
	"warren/pkg/tool"
	"warren/pkg/trial"
	"warren/pkg/workspace"
	"warren/services/runner/internal/shell"
	"warren/services/runner/internal/toolbox"
)

// maxStrikes is how often a run may be dropped, with no progress between, before it is given up on.
const maxStrikes = 5

// A run that waits for a service tries less often the longer that takes.
const firstStorageDelay, lastStorageDelay = 2 * time.Second, 30 * time.Second

// taskRecheck is for a task that is deleted, and so never ends.
const taskRecheck = 10 * time.Minute

// Driver holds what all runs share.
type Driver struct {
	Store      *store.Store
	Access     *access.Checker
	Workspaces *workspace.Opener
	Bus        *bus.Bus
	Profiles   *profile.Catalog
	Client     *http.Client
	Toolbox    *toolbox.Toolbox
	Trials     trial.Store
	Log        *slog.Logger

	previews atomic.Int64
}

// Drive implements the scheduler's Driver.
func (d *Driver) Drive(ctx context.Context, claim *run.Claim, handover <-chan struct{}) (next string, err error) {
	ctx, interrupt := context.WithCancelCause(access.WithActor(ctx, claim.Sender))
	defer interrupt(nil)
	preview := newPreview(d.Bus, claim, &d.previews)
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

	lineage, err := claim.Lineage(ctx)
	if err != nil {
		return "", err
	}
	record := &claimJournal{claim: claim, preview: preview, interrupt: interrupt, handover: handover}
	if claim.Strikes > maxStrikes {
		// Even giving up has failed, so the journal itself is at fault and is not read again.
		_, err := record.Commit(ctx, harness.Edit{}, journal.Body{RunEnded: &journal.RunEnded{Status: journal.Failed, Failure: givenUp(claim)}})
		return record.next, err
	}
	work := harness.Run{
		ID: claim.RunID, ConversationID: claim.ConversationID, DefinitionRevision: claim.DefinitionRevision, RestoredSeq: claim.RestoredSeq,
		Role: lineage.Role, Journal: record, Preview: preview.add, RunTool: genai.RunTool, Log: d.Log.With("run", claim.RunID),
	}
	work.Halt = func(ctx context.Context, operationID string) {
		user := shell.User{UserID: claim.Sender.ID, AgentID: claim.AgentID, ConversationID: lineage.RootID}
		if err := d.Toolbox.Halt(ctx, user, operationID); err != nil {
			work.Log.WarnContext(ctx, "the run's last command may go on until its time limit", "error", err)
		}
	}
	if err = d.equip(ctx, claim, lineage, &work, record); err == nil {
		err = harness.Drive(ctx, work)
	} else {
		err = harness.Abort(ctx, work, cmp.Or(context.Cause(ctx), err))
	}
	if wait := waitFor(claim, err); wait != nil {
		if fault.Is(err, fault.Unavailable) {
			work.Log.WarnContext(ctx, "the run waits for a service", "error", err)
		}
		err = park(ctx, claim, work, wait)
	} else if record.pupil != nil && record.pupil.Testing() {
		d.Bus.WakeTrials()
	}
	return record.next, err
}

// waitFor returns nil unless the run stopped for something that will pass.
func waitFor(claim *run.Claim, err error) *run.Wait {
	if outage, ok := fault.As(err); ok && outage.Kind == fault.Unavailable {
		delay := min(max(claim.Waited()/4, firstStorageDelay), lastStorageDelay)
		return &run.Wait{Delay: delay, Outage: &journal.Failure{Reason: "storage_unavailable", Message: outage.Message}}
	}
	if pending, ok := errors.AsType[*tool.Pending](err); ok {
		return &run.Wait{Task: pending.RunID, Delay: min(cmp.Or(pending.Patience, taskRecheck), taskRecheck)}
	}
	wait, _ := errors.AsType[*run.Wait](err)
	return wait
}

func park(ctx context.Context, claim *run.Claim, work harness.Run, wait *run.Wait) error {
	if claim.OutOfPatience(wait) {
		return harness.Abort(ctx, work, wait.Outage)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
	defer cancel()
	return claim.Park(ctx, wait)
}

// equip gives a run its workspace, limits, tools and model, or the reason why it must end.
func (d *Driver) equip(ctx context.Context, claim *run.Claim, lineage run.Lineage, work *harness.Run, record *claimJournal) error {
	if claim.CancelRequested {
		return harness.ErrCancelled
	}
	if claim.Strikes >= maxStrikes {
		return givenUp(claim)
	}
	agent, err := d.Access.Agent(ctx, claim.AgentID, claim.Level)
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Forbidden) {
		return harness.ErrCancelled
	}
	if err != nil {
		return err
	}
	// A level that was gained after the message was sent is for the next one.
	agent = agent.AtMost(claim.Level)
	if machine := d.Toolbox.Host; machine.Serves(agent) {
		if err := machine.Confirm(ctx); err != nil {
			return asFailure(err)
		}
		record.changed, work.Root = machine.Deliver, machine.Folder()
	}
	files := d.Workspaces.OpenForRun(agent, claim.DefinitionRevision)
	var attempted *check.Check
	if claim.Attempt {
		scene, err := d.Trials.Scene(ctx, agent)
		if err != nil {
			return asFailure(err)
		}
		files, attempted = scene.Files, &scene.Check
	}
	settings, _, err := files.Settings(ctx, claim.DefinitionRevision)
	if err != nil {
		return err
	}
	record.pupil = &lesson.Pupil{
		Store: d.Store, Files: files, Policy: settings.Learning, RunID: claim.RunID, ConversationID: lineage.RootID, Untrusted: claim.Untrusted, Attempt: claim.Attempt,
	}
	if claim.HoldsLessons {
		if err := record.pupil.Resume(ctx); err != nil {
			return err
		}
	}
	work.Files, work.Withholds = pupilsFiles{files, record.pupil}, record.pupil.Withholds
	work.MaxSteps, work.MaxTime = settings.StepLimit(), settings.TimeLimit()
	if role := lineage.Role; role != nil && role.Steps > 0 {
		work.MaxSteps = min(work.MaxSteps, role.Steps)
	}
	use := toolbox.Use{Agent: agent, ConversationID: lineage.RootID, Claim: claim, Role: lineage.Role, Files: files, Settings: settings, Check: attempted}
	if use.ToolFile, err = d.Toolbox.ToolFile(ctx, use, claim.DefinitionRevision); err != nil {
		return asFailure(err)
	}
	work.Gate = d.Toolbox.Gate(use)
	if work.Tools, _, err = d.Toolbox.Tools(ctx, use); err != nil {
		return err
	}
	return d.giveModel(ctx, claim, agent, settings.ModelID, work)
}

// giveModel connects the model that was chosen for the run, or else the agent's, with those that may stand in for it.
func (d *Driver) giveModel(ctx context.Context, claim *run.Claim, agent access.Agent, agentsModelID string, work *harness.Run) error {
	setup, err := claim.Setup(ctx)
	if err != nil {
		return err
	}
	choices, err := d.Profiles.ChooseIn(ctx, setup, agent, claim.ModelID, agentsModelID)
	if err != nil {
		return asFailure(err)
	}
	if len(choices) == 0 {
		return &journal.Failure{Reason: "no_model", Message: "no model is connected; an admin can add one under Models"}
	}
	if claim.Attempt {
		// Its result is kept as that of one model, so no other may stand in.
		if choices = choices[:1]; choices[0].ID != claim.ModelID {
			return &journal.Failure{Reason: "no_model", Message: "the model that was to be tried has been removed"}
		}
	}
	connected, err := connect(claim, choices, d.Client)
	work.Window = choices[0].ContextWindow
	work.ModelID, work.Model = choices[0].ID, entitled{claim: claim, profiles: d.Profiles, choices: choices, next: connected, log: work.Log}
	return err
}

func givenUp(claim *run.Claim) *journal.Failure {
	return &journal.Failure{
		Reason:  "internal",
		Message: fmt.Sprintf("a runner failed or died %d times in a row while driving this run; the runners' logs have the cause", claim.Strikes),
	}
}
