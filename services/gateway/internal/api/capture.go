package api

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/capture"
)

func (s checkService) CaptureRun(ctx context.Context, request *warrenv1.CaptureRunRequest) (*warrenv1.CapturedCheck, error) {
	answer, err := s.Access.Run(ctx, request.GetRunId(), access.Edit)
	if err != nil {
		return nil, err
	}
	captured, err := s.Capturer.Run(ctx, answer)
	return capturedMessage(captured), err
}

func (s checkService) CaptureFeedback(ctx context.Context, request *warrenv1.CaptureFeedbackRequest) (*warrenv1.CapturedCheck, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	captured, err := s.Capturer.Attached(ctx, agent, request.GetFeedbackId())
	return capturedMessage(captured), err
}

// stageCopy copies a version of a check's file to its source, if one is given. That replaces no file with other contents.
func stageCopy(ctx context.Context, files *workspace.CompositeFilesystem, stage vfs.Stage, wanted check.File, version string) error {
	if version == "" {
		return nil
	}
	if wanted.From == "" {
		return fault.New(fault.Invalid, "invalid_field", "copyVersion goes only with from")
	}
	original, err := files.Version(ctx, wanted.Path, version)
	if err != nil {
		return err
	}
	content, err := original.Open(ctx)
	if err != nil {
		return err
	}
	defer content.Close()
	return stage.WriteMode(ctx, wanted.Source(), "", original.Executable, content)
}

func capturedMessage(from capture.Captured) *warrenv1.CapturedCheck {
	config := checkConfigMessage(from.Check)
	for _, file := range config.GetFiles() {
		file.CopyVersion = from.Copies[file.GetPath()]
	}
	return &warrenv1.CapturedCheck{Config: config, Masked: from.Masked, Omissions: convert(from.Omissions, func(one capture.Omission) *warrenv1.Omission {
		return &warrenv1.Omission{Kind: string(one.Kind), Subject: one.Subject}
	})}
}
