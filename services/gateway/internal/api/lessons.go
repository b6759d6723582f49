package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/lesson"
	"warren/pkg/memory"
	"warren/pkg/workspace"
)

// maxListedFacts keeps a lesson that rewrote the whole of memory small in lists.
const maxListedFacts = 50

type lessonService struct {
	warrenv1.UnimplementedLessonServiceServer
	*Backend
}

func (b *Backend) feed(ctx context.Context, agentID string, need access.Level) (lesson.Feed, error) {
	agent, err := b.Access.Agent(ctx, agentID, need)
	if err != nil {
		return lesson.Feed{}, err
	}
	return b.Lessons.Of(agent), nil
}

func (s lessonService) ListLessons(ctx context.Context, request *warrenv1.ListLessonsRequest) (*warrenv1.ListLessonsResponse, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(from string, most int) ([]lesson.Lesson, error) {
		return feed.List(ctx, lesson.State(request.GetState()), from, most)
	}
	lessons, next, err := paginate(request, list, func(_, next lesson.Lesson) string { return next.ID })
	return &warrenv1.ListLessonsResponse{Lessons: convert(lessons, lessonMessage), NextPageToken: next}, err
}

func (s lessonService) GetLesson(ctx context.Context, request *warrenv1.GetLessonRequest) (*warrenv1.Lesson, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	found, err := feed.Get(ctx, request.GetLessonId())
	return lessonMessage(found), err
}

func (s lessonService) DiffLesson(ctx context.Context, request *warrenv1.DiffLessonRequest) (*warrenv1.DiffLessonResponse, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(after string, most int) ([]workspace.FileDiff, error) {
		return feed.Diff(ctx, request.GetLessonId(), after, most)
	}
	diffs, next, err := paginate(diffPage{request}, list, func(last, _ workspace.FileDiff) string { return last.Path })
	return &warrenv1.DiffLessonResponse{Files: convert(diffs, diffMessage), NextPageToken: next}, err
}

func (s lessonService) TestLesson(ctx context.Context, request *warrenv1.TestLessonRequest) (*emptypb.Empty, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	defer s.Bus.WakeTrials()
	return &emptypb.Empty{}, feed.Test(ctx, request.GetLessonId())
}

func (s lessonService) ApproveLesson(ctx context.Context, request *warrenv1.ApproveLessonRequest) (*emptypb.Empty, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	defer s.Bus.WakeTrials()
	return &emptypb.Empty{}, feed.Approve(ctx, request.GetLessonId(), request.GetDespiteChecks())
}

func (s lessonService) RejectLesson(ctx context.Context, request *warrenv1.RejectLessonRequest) (*emptypb.Empty, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, feed.Reject(ctx, request.GetLessonId())
}

func (s lessonService) UndoLesson(ctx context.Context, request *warrenv1.UndoLessonRequest) (*emptypb.Empty, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, feed.Undo(ctx, request.GetLessonId(), request.GetWithLater())
}

func lessonMessage(from lesson.Lesson) *warrenv1.Lesson {
	texts := func(entries []memory.Entry) []string {
		return convert(entries[:min(len(entries), maxListedFacts)], func(entry memory.Entry) string { return entry.Text })
	}
	return &warrenv1.Lesson{
		Id: from.ID, Kind: string(from.Kind), Name: from.Name, Change: from.Change, State: string(from.State), HeldFor: string(from.HeldFor),
		Reason: from.Reason, Cause: from.Cause, ConversationId: from.ConversationID, ConversationTitle: from.ConversationTitle,
		Untrusted: from.Untrusted, Unfinished: from.Unfinished, Remembered: texts(from.Remembered), Forgotten: texts(from.Forgotten),
		Outcome: string(from.Outcome), TrialId: from.TrialID, Testable: from.Testable, CreatedAt: timestamp(from.Created),
	}
}

func learningOf(message *warrenv1.LearningPolicy) workspace.LearningPolicy {
	return workspace.LearningPolicy{
		Memory:    workspace.LearningMode(message.GetMemory()),
		Skills:    workspace.LearningMode(message.GetSkills()),
		Subagents: workspace.LearningMode(message.GetSubagents()),
	}
}

func learningMessage(policy workspace.LearningPolicy) *warrenv1.LearningPolicy {
	return &warrenv1.LearningPolicy{Memory: string(policy.Memory), Skills: string(policy.Skills), Subagents: string(policy.Subagents)}
}
