package api

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

type checkService struct {
	warrenv1.UnimplementedCheckServiceServer
	*Backend
}

func (s checkService) ListChecks(ctx context.Context, request *warrenv1.ListChecksRequest) (*warrenv1.ListChecksResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Fork)
	if err != nil {
		return nil, err
	}
	checks, err := check.List(ctx, s.Workspaces.Open(agent))
	return &warrenv1.ListChecksResponse{Checks: convert(checks, listedCheckMessage)}, err
}

func (s checkService) GetCheck(ctx context.Context, request *warrenv1.GetCheckRequest) (*warrenv1.Check, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Fork)
	if err != nil {
		return nil, err
	}
	stored, err := check.Load(ctx, s.Workspaces.Open(agent), request.GetPath())
	return checkMessage(stored), err
}

func (s checkService) SaveCheck(ctx context.Context, request *warrenv1.SaveCheckRequest) (*warrenv1.Check, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	path, err := workspace.CleanPath(request.GetPath())
	if err == nil {
		err = check.ValidPath(path)
	}
	if err != nil {
		return nil, err
	}
	given, err := checkOf(request.GetConfig())
	if err != nil {
		return nil, err
	}
	text, err := check.Write(given)
	if err != nil {
		return nil, err
	}
	// The file has its paths in their clean form.
	written, err := check.Parse(text)
	if err != nil {
		return nil, err
	}
	files := s.Workspaces.Open(agent)
	if err := check.NeedRoom(ctx, files, path); err != nil {
		return nil, err
	}
	stage := files.Stage()
	if err := stage.Write(ctx, path, request.GetVersion(), strings.NewReader(text)); err != nil {
		return nil, err
	}
	for i, file := range request.GetConfig().GetFiles() {
		if err := stageCopy(ctx, files, stage, written.Files[i], file.GetCopyVersion()); err != nil {
			return nil, err
		}
	}
	if err := files.Save(ctx, "write", stage); err != nil {
		return nil, err
	}
	stored, err := check.Load(ctx, files, path)
	return checkMessage(stored), err
}

func (s checkService) DeleteCheck(ctx context.Context, request *warrenv1.DeleteCheckRequest) (*emptypb.Empty, error) {
	files, err := s.workspace(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	stage := files.Stage()
	if err := check.Delete(ctx, stage, request.GetPath(), cmp.Or(request.GetVersion(), vfs.AnyVersion)); err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, files.Save(ctx, "delete", stage)
}

func checkOf(from *warrenv1.CheckConfig) (_ check.Check, failed error) {
	arguments := func(text string) check.Arguments {
		parsed, err := check.ParseArguments(text)
		if problem, ok := errors.AsType[*check.Problem](err); ok {
			failed = fault.New(fault.Invalid, "invalid_field", "the arguments %.80q can't be read: %s", text, problem.Message)
		}
		return parsed
	}
	converted := check.Check{
		Description: from.GetDescription(), Message: from.GetMessage(), Repeats: int(from.GetRepeats()),
		Earlier: convert(from.GetEarlier(), func(turn *warrenv1.CheckTurn) check.Turn {
			return check.Turn{User: turn.GetUser(), Agent: turn.GetAgent()}
		}),
		Files: convert(from.GetFiles(), func(file *warrenv1.CheckFile) check.File {
			return check.File{Path: file.GetPath(), Text: file.GetText(), From: file.GetFrom(), Attach: file.GetAttach()}
		}),
		Recording: convert(from.GetRecording(), func(one *warrenv1.RecordedAnswer) check.Recorded {
			return check.Recorded{
				Tool: one.GetTool(), With: arguments(one.GetArguments()), Answer: one.GetAnswer(), Error: one.GetError(), Description: one.GetDescription(), Schema: one.GetSchema(),
			}
		}),
		Expect: convert(from.GetExpect(), func(e *warrenv1.Expectation) check.Expectation {
			return check.Expectation{Kind: check.Kind(e.GetKind()), Value: e.GetValue(), With: arguments(e.GetArguments()), Containing: e.GetContaining()}
		}),
	}
	return converted, failed
}

func listedCheckMessage(from check.Stored) *warrenv1.Check {
	return &warrenv1.Check{Path: from.Path, Name: check.Name(from.Path), Version: from.Version, Summary: from.Summary(), Problem: from.Problem}
}

func checkMessage(from check.Stored) *warrenv1.Check {
	message := listedCheckMessage(from)
	if from.Problem == "" {
		message.Config = checkConfigMessage(from.Check)
	}
	return message
}

func checkConfigMessage(from check.Check) *warrenv1.CheckConfig {
	return &warrenv1.CheckConfig{
		Description: from.Description, Message: from.Message, Repeats: int32(from.Attempts()), Expect: convert(from.Expect, expectationMessage),
		Earlier: convert(from.Earlier, func(turn check.Turn) *warrenv1.CheckTurn {
			return &warrenv1.CheckTurn{User: turn.User, Agent: turn.Agent}
		}),
		Files: convert(from.Files, func(file check.File) *warrenv1.CheckFile {
			return &warrenv1.CheckFile{Path: file.Path, Text: file.Text, From: file.From, Attach: file.Attach}
		}),
		Recording: convert(from.Recording, func(one check.Recorded) *warrenv1.RecordedAnswer {
			return &warrenv1.RecordedAnswer{
				Tool: one.Tool, Arguments: one.With.String(), Answer: one.Answer, Error: one.Error, Description: one.Description, Schema: one.Schema,
			}
		}),
	}
}

func expectationMessage(from check.Expectation) *warrenv1.Expectation {
	return &warrenv1.Expectation{Kind: string(from.Kind), Value: from.Value, Arguments: from.With.String(), Containing: from.Containing}
}
