package learner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/lesson"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/profile"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
	"warren/pkg/usage"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/runner/internal/question"
)

// maxRead is how many bytes of a conversation one pass reads, if the model has room.
const maxRead = 48 << 10

// The tools whose work is done here, and whose rules therefore hold.
const memoryTool, skillTool = "memory_save", "skill_manage"

var (
	// errNoBudget is no fault, so that what could not be asked about is not passed over.
	errNoBudget = telemetry.Named("budget_used_up")
	// errUnanswered is a question that would fare no better if it were asked again.
	errUnanswered = errors.New("the model refused, or its answer was empty or cut off")
)

// sitting is one pass, with the model and the rules of one conversation.
// So what was said to a local model is not shown to a hosted one.
type sitting struct {
	*Learner
	agent     access.Agent
	workspace *workspace.CompositeFilesystem
	policy    permission.Policy
	// denied is from tools.json. Its allow list is not, since those of AgentScope name no tool that learns.
	denied   toolfile.Patterns
	choice   profile.Choice
	pupil    *lesson.Pupil
	refusals lesson.Refusals
}

func (l *Learner) open(ctx context.Context, agent access.Agent, conversationID, modelID string) (_ *sitting, err error) {
	revision := agent.Published()
	if agent.Level() >= access.Edit {
		if revision, err = l.Store.Read().TreeHead(ctx, agent.ID()); err != nil {
			return nil, err
		}
	}
	files := l.Workspaces.OpenForRun(agent.AtMost(access.Use), revision)
	settings, _, err := files.Settings(ctx, revision)
	if err != nil {
		return nil, err
	}
	if l.Personal != nil {
		settings.Permissions = l.Personal.Limit(settings.Permissions)
	}
	rules, err := policy.Store{Store: l.Store}.Load(ctx, agent, settings.Permissions, conversationID)
	if err != nil {
		return nil, err
	}
	tools, err := toolfile.Read(ctx, files)
	if err != nil {
		return nil, err
	}
	choices, err := l.Profiles.Choose(ctx, agent, modelID, settings.ModelID)
	if err != nil || len(choices) == 0 {
		return nil, cmp.Or(err, errors.New("no model is connected"))
	}
	pupil := &lesson.Pupil{Store: l.Store, Files: files, Policy: settings.Learning, Background: true}
	refusals, err := pupil.Refusals(ctx)
	return &sitting{Learner: l, agent: agent, workspace: files, policy: rules, denied: tools.Deny, choice: choices[0], pupil: pupil, refusals: refusals}, err
}

// may reports whether the agent could change a file with a tool, without anyone being asked.
func (s *sitting) may(tool, path string) bool {
	judged := s.policy.Judge(permission.Call{Tool: tool, Writes: []string{path}})
	return judged.Behavior == permission.Allow && !s.policy.Hides(path) && !s.denied.Match(tool)
}

// prepare returns all the changes that work stages, with the reason that it gives. There are
// none if no lesson of the kind could be kept, or if it meets what another try would only meet again.
func (s *sitting) prepare(ctx context.Context, kind lesson.Kind, work func(vfs.FS) (reason string, _ error)) (lesson.Work, error) {
	if learns, err := s.pupil.Learns(ctx, kind); err != nil || !learns {
		return lesson.Work{}, err
	}
	stage := s.workspace.Stage()
	reason, err := work(tool.Vetted(stage, s.policy))
	if err != nil {
		return lesson.Work{}, passOver(err)
	}
	return lesson.Work{Reason: reason, Changes: stage.Changes()}, nil
}

// refused words for a question what the user has rejected or undone. It is empty if there is nothing.
func (s *sitting) refused(ctx context.Context, kind lesson.Kind) (string, error) {
	lines, err := s.pupil.Recall(ctx, kind, s.refusals)
	if len(lines) == 0 {
		return "", err
	}
	return fmt.Sprintf("<refused>\n- %.*s\n</refused>\n", s.room()/8, strings.Join(lines, "\n- ")), err
}

// room leaves over half of a small window for what else the question holds, and for the answer.
func (s *sitting) room() int {
	return min(maxRead, cmp.Or(s.choice.ContextWindow, maxRead))
}

// ask counts against the user's budgets as their runs do.
func (s *sitting) ask(ctx context.Context, system, text string) (string, error) {
	answer, err := question.Asker{Store: s.Store, Client: s.Client}.Ask(ctx, question.Question{
		Payer: usage.Payer{UserID: s.agent.Principal(), AgentID: s.agent.ID()}, Model: s.choice, System: system, Text: text, GivesWayTo: min(s.choice.MaxRuns, 1),
	})
	switch refusal, refused := errors.AsType[*model.Error](err); {
	case fault.Is(err, fault.Forbidden):
		return "", errNoBudget
	case refused && (refusal.Kind == model.Rejected || refusal.Kind == model.Overflow):
		return "", errUnanswered
	case err == nil && (answer.Text == "" || answer.Stop != model.StopDone):
		return "", errUnanswered
	}
	return answer.Text, err
}

// commit stores work, after whatever first does. first may be nil.
func (s *sitting) commit(ctx context.Context, cause string, first func(*db.Queries) error, works ...lesson.Work) error {
	batch, err := s.pupil.Prepare(ctx, cause, works...)
	if err != nil {
		return err
	}
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		if err := batch.Apply(ctx, tx); err != nil {
			return err
		}
		return s.announce(ctx, tx, batch.Events())
	})
}

// announce tells of lessons in the conversation that taught them, which is locked. That is nothing more to learn from.
func (s *sitting) announce(ctx context.Context, tx *db.Queries, bodies []journal.Body) error {
	if len(bodies) == 0 || s.pupil.ConversationID == "" {
		return nil
	}
	events, err := conversation.Append(ctx, tx, s.pupil.ConversationID, "", bodies...)
	if err == nil {
		_, err = tx.SetLearnedSeq(ctx, db.SetLearnedSeqParams{ID: s.pupil.ConversationID, FromSeq: events[0].Seq - 1, ToSeq: events[len(events)-1].Seq})
	}
	return err
}

func (s *sitting) setUntidy(ctx context.Context, tx *db.Queries, untidy bool) error {
	return tx.SetUntidy(ctx, db.SetUntidyParams{AgentID: s.agent.ID(), UserID: s.agent.Principal(), Untidy: untidy})
}

// passOver drops an error that another try would only meet again, such as a file that is not text.
func passOver(err error) error {
	refusal, refused := fault.As(err)
	if errors.Is(err, errUnanswered) || refused && slices.Contains([]fault.Kind{fault.Invalid, fault.TooLarge, fault.Forbidden, fault.Conflict}, refusal.Kind) {
		return nil
	}
	return err
}
