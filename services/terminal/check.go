package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/checkreport"
	"warren/services/terminal/internal/localfile"
)

type checkCommand struct {
	Checks           []string `arg:"" optional:"" help:"The checks to run, by name or path, instead of all."`
	Agent            string   `required:"" placeholder:"AGENT" help:"The agent's name or id."`
	AgainstPublished bool     `help:"Compare the draft with the published version."`
	// WARREN_MODEL is a server's default model, which is spelt in another way.
	Model   string        `env:"-" placeholder:"MODEL" help:"Try the draft on this model, by name or id, and compare that with its own or with the published version."`
	Fresh   bool          `help:"Run the checks even if their results are cached."`
	JUnit   string        `name:"junit" placeholder:"FILE" help:"Write the results to this file too, as JUnit XML."`
	Timeout time.Duration `default:"1h" help:"Cancel the trial after this long. 0 is no limit."`
	jsonFlag
	remote
}

func (c checkCommand) Validate() error {
	switch {
	case c.Timeout < 0:
		return errNegativeLimit
	case c.JUnit == localfile.Standard:
		return errors.New("--junit needs a file, since the results are on standard output")
	}
	return nil
}

func (c checkCommand) Run(ctx context.Context, api client.Client) error {
	ctx, cancel := withTimeLimit(ctx, c.Timeout)
	defer cancel()
	name, trial, trouble := c.try(ctx, api)
	switch {
	case trouble == nil:
		trouble = troubleOf(trial)
	case timedOut(ctx):
		trouble = gaveUp(c.Timeout, trouble)
	case ctx.Err() != nil:
		trouble = failure(exitInterrupted, "interrupted: %w", trouble)
	}
	return errors.Join(cmp.Or(trouble, shortfallOf(trial.GetCounts())), c.print(trial), c.save(name, trial, trouble))
}

// try returns the agent's name, and as much of the trial as is known, even with an error.
func (c checkCommand) try(ctx context.Context, api client.Client) (string, *warrenv1.Trial, error) {
	agent, err := agentArg{c.Agent}.find(ctx, api)
	if err != nil {
		return c.Agent, nil, err
	}
	plan, err := c.plan(ctx, api, agent)
	if err != nil {
		return agent.GetName(), nil, err
	}
	if c.AgainstPublished && agent.GetPublishedVersion() == 0 {
		tell("Nothing is published yet, so there is no version to compare with.")
	}
	trial, err := conduct(ctx, api, agent, plan)
	if err == nil {
		err = addFailedSteps(ctx, api, trial)
	}
	return agent.GetName(), trial, err
}

func (c checkCommand) plan(ctx context.Context, api client.Client, agent *warrenv1.Agent) (*warrenv1.TrialPlan, error) {
	plan := &warrenv1.TrialPlan{AgainstPublished: c.AgainstPublished, Fresh: c.Fresh}
	var err error
	if len(c.Checks) > 0 {
		plan.Checks, err = checkPaths(ctx, api, agent, c.Checks)
	}
	if c.Model != "" && err == nil {
		var model *warrenv1.Model
		model, err = findModel(ctx, api, strings.TrimSpace(c.Model))
		plan.ModelId = new(model.GetId())
	}
	return plan, err
}

func checkPaths(ctx context.Context, api client.Client, agent *warrenv1.Agent, names []string) (paths []string, _ error) {
	var listed warrenv1.ListChecksResponse
	if err := api.Call(ctx, http.MethodGet, pathOf(agent, "/checks"), nil, &listed); err != nil {
		return nil, err
	}
	for _, name := range names {
		named, err := byIDOrName(listed.GetChecks(), "check", name, (*warrenv1.Check).GetPath, (*warrenv1.Check).GetName)
		if err != nil {
			return nil, err
		}
		paths = append(paths, named.GetPath())
	}
	return paths, nil
}

func findModel(ctx context.Context, api client.Client, given string) (*warrenv1.Model, error) {
	var listed warrenv1.ListModelsResponse
	if err := api.Call(ctx, http.MethodGet, "/models", nil, &listed); err != nil {
		return nil, err
	}
	return byIDOrName(listed.GetModels(), "model", given, (*warrenv1.Model).GetId, (*warrenv1.Model).GetName)
}

// troubleOf returns what kept a trial that has ended from trying all that it was to.
func troubleOf(trial *warrenv1.Trial) error {
	switch {
	case trial.GetStatus() == "cancelled":
		return failure(exitCancelled, "the trial was cancelled")
	case trial.GetStatus() != "completed":
		return fmt.Errorf("the checks could not be run: %s", trial.GetProblem())
	case trial.GetCounts().GetChecks() == 0:
		return errors.New("nothing was tried, since the draft has no checks; put some in checks/, and sync")
	}
	return nil
}

func shortfallOf(counts *warrenv1.TrialCounts) error {
	if missing := counts.GetChecks() - counts.GetPassed(); missing > 0 {
		return fmt.Errorf("%d of %d checks did not pass", missing, counts.GetChecks())
	}
	return nil
}

func (c checkCommand) print(trial *warrenv1.Trial) error {
	switch {
	case trial == nil:
		return nil
	case c.JSON:
		return printJSON(asJSON{trial})
	}
	return checkreport.Text(os.Stdout, trial)
}

// save writes a report whatever happened, so that an earlier one is never taken for it.
func (c checkCommand) save(agent string, trial *warrenv1.Trial, trouble error) error {
	if c.JUnit == "" {
		return nil
	}
	report, err := checkreport.JUnit(agent, trial, trouble)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.JUnit), 0o777); err != nil {
		return err
	}
	// CI may collect it as another user, so it is not as private as a download.
	return os.WriteFile(c.JUnit, report, 0o666)
}
