package trial

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/version"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

var errNoModel = fault.New(fault.Conflict, "no_model", "no model is connected; an admin can add one under Models")

// plan is what an order comes to, once its checks and its models are known. Its JSON form is stored.
type plan struct {
	Sides  map[role]plannedSide `json:"sides"`
	Checks []plannedCheck       `json:"checks"`
}

type plannedSide struct {
	Revision  int64  `json:"revision"`
	ModelID   string `json:"modelId"`
	ModelName string `json:"modelName"`
	// Omitted has what the definition is to lack, of what it has.
	Omitted []string `json:"omitted,omitempty"`
	// Model is a digest of which model that is, and Digest of all about the side that a result depends on.
	Model  string `json:"model"`
	Digest string `json:"digest"`
	// Definition is what its verdicts are kept under. It is empty for a side with personal files.
	Definition string `json:"definition,omitempty"`
}

type plannedCheck struct {
	Path    string `json:"path"`
	Version string `json:"version"`
	Problem string `json:"problem,omitempty"`
	// Digest is what its verdicts are kept under.
	Digest string `json:"digest"`
}

// judge is the side whose model judges both. It is the one in use, so the answers go nowhere new, and a new model does not mark its own work.
func (p plan) judge() plannedSide {
	if side, ok := p.Sides[baseline]; ok {
		return side
	}
	return p.Sides[candidate]
}

func (p plan) sidesDigest() string {
	return digest(p.Sides[baseline].Digest, p.Sides[candidate].Digest)
}

// plan returns the attempts too, without their trial, and with the results that are cached. ctx acts for the starter.
func (s Store) plan(ctx context.Context, agent access.Agent, order Order) (p plan, attempts []db.CreateAttemptParams, err error) {
	if err := order.validate(); err != nil {
		return p, nil, err
	}
	checks, err := s.chosen(ctx, agent, order)
	if err != nil {
		return p, nil, err
	}
	p.Sides = map[role]plannedSide{}
	for role, side := range order.sides() {
		if p.Sides[role], err = s.planSide(ctx, agent, side); err != nil {
			return p, nil, err
		}
	}
	for _, stored := range checks {
		p.Checks = append(p.Checks, plannedCheck{Path: stored.Path, Version: stored.Version, Problem: stored.Problem, Digest: checkDigest(stored)})
		if stored.Problem == "" {
			attempts = append(attempts, p.attemptsAt(stored)...)
		}
	}
	for i := 0; err == nil && !order.Fresh && i < len(attempts); i++ {
		err = s.fillFromCache(ctx, &attempts[i])
	}
	return p, attempts, err
}

// definitionAt is a revision as an agent would have it, whatever the principal may read themselves.
func (s Store) definitionAt(agent access.Agent, revision int64) *workspace.CompositeFilesystem {
	return s.Workspaces.OpenForRun(agent.AtMost(access.Use), revision)
}

func (s Store) chosen(ctx context.Context, agent access.Agent, order Order) (checks []check.Stored, _ error) {
	definition := s.definitionAt(agent, order.Candidate.Revision)
	if len(order.Checks) == 0 {
		return check.List(ctx, definition)
	}
	for _, path := range order.Checks {
		stored, err := check.Load(ctx, definition, path)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(checks, func(earlier check.Stored) bool { return earlier.Path == stored.Path }) {
			checks = append(checks, stored)
		}
	}
	return checks, nil
}

// planSide digests contents and not revisions, so that results outlast a change to other checks, a publication and an undo.
func (s Store) planSide(ctx context.Context, agent access.Agent, side *Side) (plannedSide, error) {
	definition := s.definitionAt(agent, side.Revision)
	settings, _, err := definition.Settings(ctx, side.Revision)
	if err != nil {
		return plannedSide{}, err
	}
	if side.ModelID != nil {
		if err := s.Profiles.CheckChoice(ctx, *side.ModelID); err != nil {
			return plannedSide{}, err
		}
		settings.ModelID = *side.ModelID
	}
	model, err := s.modelOf(ctx, agent, settings)
	if err != nil {
		return plannedSide{}, err
	}
	planned := plannedSide{
		Revision: side.Revision, ModelID: model.ID, ModelName: model.Name,
		Model: digest(model.ID, model.Provider, model.Model, model.BaseURL, model.ContextWindow, model.MaxOutputTokens),
	}
	if planned.Omitted, err = present(ctx, definition, side.covered()); err != nil {
		return plannedSide{}, err
	}
	files, err := filesDigest(ctx, definition.Without(vfs.ChecksFolder).Without(planned.Omitted...), side.Files)
	if err != nil {
		return plannedSide{}, err
	}
	rules, err := s.Store.Read().RulesInForce(ctx, db.RulesInForceParams{})
	if err != nil {
		return plannedSide{}, fmt.Errorf("read the organisation's rules: %w", err)
	}
	var privateTo string
	if len(side.Files)+len(side.Hidden) > 0 {
		privateTo = agent.Principal()
	} else {
		planned.Definition = definitionDigest(files, settings)
	}
	settings.ModelID, settings.StarterPrompts = "", nil
	planned.Digest = digest(version.String(), agent.ID(), privateTo, files, settings, planned.Model, rules)
	return planned, nil
}

func (s Store) modelOf(ctx context.Context, agent access.Agent, settings workspace.Settings) (profile.Profile, error) {
	choices, err := s.Profiles.Choose(ctx, agent.AtMost(access.Use), settings.ModelID)
	if err != nil {
		return profile.Profile{}, err
	}
	if len(choices) == 0 {
		return profile.Profile{}, errNoModel
	}
	return s.Profiles.Get(ctx, choices[0].ID)
}

// present returns those of the paths that a definition has. Omitting only these lets most attempts share one search index.
func present(ctx context.Context, files *workspace.CompositeFilesystem, paths []string) (found []string, _ error) {
	for _, path := range paths {
		switch file, err := files.Stat(ctx, path); {
		case err != nil && !fault.Is(err, fault.NotFound):
			return nil, err
		case file.Mount == vfs.MountDefinition:
			found = append(found, path)
		}
	}
	return found, nil
}

// attemptsAt has the sides take turns, so that both meet the same conditions.
func (p plan) attemptsAt(stored check.Stored) (attempts []db.CreateAttemptParams) {
	essence, judge := stored.Check, ""
	if essence.Description, essence.Repeats = "", 0; len(essence.Rubrics()) > 0 {
		judge = p.judge().Model
	}
	asked := digest(stored.Path, essence, stored.Sources, judge)
	for number := range stored.Attempts() {
		for _, role := range []role{baseline, candidate} {
			if side, ok := p.Sides[role]; ok {
				attempts = append(attempts, db.CreateAttemptParams{
					ID: id.New(), CheckPath: stored.Path, Side: string(role), Revision: side.Revision,
					CacheKey: digest(side.Digest, asked, number), Verdict: string(Pending),
				})
			}
		}
	}
	return attempts
}

// savePlan does nothing to a trial that has a plan already, or has been stopped.
func savePlan(ctx context.Context, tx *db.Queries, trialID string, p plan, attempts []db.CreateAttemptParams) error {
	row, err := tx.LockOpenTrial(ctx, trialID)
	if err != nil || len(row.Plan) > 0 || Status(row.Status) != Running {
		return store.UnlessNoRows(err)
	}
	encoded, err := json.Marshal(p)
	if err == nil {
		err = tx.SetTrialPlan(ctx, db.SetTrialPlanParams{ID: trialID, Plan: encoded, SidesDigest: p.sidesDigest()})
	}
	for i := 0; err == nil && i < len(attempts); i++ {
		attempts[i].TrialID = trialID
		err = tx.CreateAttempt(ctx, attempts[i])
	}
	if err != nil {
		return fmt.Errorf("save the plan of trial %s: %w", trialID, err)
	}
	return nil
}

// planOf returns the zero plan for a trial that has none yet.
func planOf(row db.Trial) (p plan, _ error) {
	if err := decode(row.Plan, &p); err != nil {
		return p, fmt.Errorf("read the plan of trial %s: %w", row.ID, err)
	}
	return p, nil
}

// decode leaves the value alone if the column is null.
func decode(column []byte, value any) error {
	if len(column) == 0 {
		return nil
	}
	return json.Unmarshal(column, value)
}
