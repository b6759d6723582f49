package host

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/personal"
	"warren/pkg/sandbox"
	"warren/pkg/tool"
	"warren/pkg/workspace"
	"warren/services/runner/internal/shell"
)

var (
	//go:embed execute.md
	executeDescription string
	//go:embed check_job.md
	checkJobDescription string
)

type executeArgs struct {
	Command          string `json:"command"`
	WorkingDirectory string `json:"working_directory,omitempty" jsonschema:"in your workspace or an allowed directory"`
	Timeout          int    `json:"timeout,omitempty"           jsonschema:"in seconds"`
	Background       bool   `json:"background,omitempty"`
}

type checkJobArgs struct {
	Job  string `json:"job"`
	Stop bool   `json:"stop,omitempty"`
}

// Both are External: a command dies with Warren, so there is nothing to rejoin.
var (
	execute  = tool.Declare[executeArgs]("execute", shell.DescribeExecute(executeDescription), tool.External)
	checkJob = tool.Declare[checkJobArgs]("check_job", tool.Describe(checkJobDescription, nil), tool.External)
)

// Commands returns the tools that run commands. What those change in the folder is recorded as the run's.
func (m *Machine) Commands(runID string) tool.Set {
	cause := workspace.Cause{RunID: runID, Reason: "execute"}
	run := execute.Implement(m.reach, func(ctx context.Context, env tool.Env, args executeArgs) (string, error) {
		job, err := m.begin(ctx, env, args)
		if err != nil {
			return "", err
		}
		if args.Background {
			return m.report(ctx, cause, job, m.detach(job)), nil
		}
		if !job.await(ctx.Done()) {
			job.stop("It was cancelled.")
			// If Warren is only stopping, the call has no result, and its outcome is unknown from then on.
			if _, failed := errors.AsType[*journal.Failure](context.Cause(ctx)); !failed && !errors.Is(context.Cause(ctx), harness.ErrCancelled) {
				return "", context.Cause(ctx)
			}
			return "", tool.Mistake("the command was cancelled, and all its processes were ended; what it had done by then stays done")
		}
		return m.report(ctx, cause, job, ""), nil
	})
	run.Spec.Description += fmt.Sprintf(" The system is %s, the shell is %s, and the folder is %s.", runtime.GOOS, interpreter(), m.Folder())
	follow := func(args checkJobArgs) (tool.Reach, error) {
		return tool.Reach{Target: args.Job, Follows: true, Harmless: !args.Stop}, nil
	}
	return tool.Set{run, checkJob.Implement(follow, func(ctx context.Context, _ tool.Env, args checkJobArgs) (string, error) {
		job := m.job(args.Job)
		if job == nil {
			return "", tool.Mistake("there is no job %.100q; jobs end when Warren stops", args.Job)
		}
		if args.Stop {
			job.stop("It was stopped.")
		}
		return m.report(ctx, cause, job, args.Job), nil
	})}
}

func (m *Machine) reach(args executeArgs) (tool.Reach, error) {
	if err := shell.CheckCommand(args.Command, args.Timeout); err != nil {
		return tool.Reach{}, err
	}
	place, err := m.Resolve(args.WorkingDirectory)
	return tool.Reach{Command: args.Command, Target: args.Command, Directory: place.Path(), OnHost: true}, err
}

// begin fails only with a refusal, since nothing has run.
func (m *Machine) begin(ctx context.Context, env tool.Env, args executeArgs) (*job, error) {
	place, err := m.Resolve(args.WorkingDirectory)
	if err == nil {
		err = m.Sync(ctx, personal.ByHand)
	}
	if err == nil && args.Background {
		err = m.makeRoom()
	}
	if err != nil {
		return nil, tool.Mistake("the command was not run: %v", err)
	}
	if info, err := place.Lstat(); err != nil || !info.IsDir() {
		return nil, tool.Mistake("the command was not run: %s is not a folder", place.Real())
	}
	limit := time.Duration(args.Timeout) * time.Second
	if !args.Background {
		limit = cmp.Or(limit, sandbox.DefaultTimeout)
	}
	job, err := startJob(command(place.Real(), interpreter(), "-c", args.Command), limit, env.Output)
	if err != nil {
		return nil, tool.Mistake("the command was not run: %v", err)
	}
	return job, nil
}

func (m *Machine) report(ctx context.Context, cause workspace.Cause, job *job, id string) string {
	state := "Running in the background as job " + id + "."
	if job.ended() {
		state = cmp.Or(job.why(), "Exit code: "+strconv.Itoa(job.exitCode()))
	}
	parts := []string{state, job.output.take()}
	if err := m.Sync(ctx, cause); err != nil && ctx.Err() == nil {
		parts = append(parts, fmt.Sprintf("[The folder can't be kept in step with your workspace, so tell the user: %v]", err))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
