package shell

import (
	"context"
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/pkg/sandbox"
	"warren/pkg/tool"
)

var (
	//go:embed execute.md
	executeDescription string
	//go:embed check_job.md
	checkJobDescription string
)

type executeArgs struct {
	Command          string   `json:"command"`
	WorkingDirectory string   `json:"working_directory,omitempty" jsonschema:"relative to /workspace, or under /scratch"`
	Timeout          int      `json:"timeout,omitempty"           jsonschema:"in seconds"`
	Background       bool     `json:"background,omitempty"`
	Hosts            []string `json:"hosts,omitempty"             jsonschema:"the hosts that it needs to reach"`
}

type checkJobArgs struct {
	Job  string `json:"job"`
	Stop bool   `json:"stop,omitempty"`
}

var (
	execute  = tool.Declare[executeArgs]("execute", DescribeExecute(executeDescription), tool.Command)
	checkJob = tool.Declare[checkJobArgs]("check_job", tool.Describe(checkJobDescription, nil), tool.Command)
)

// Tools returns the tools that run commands for the session.
func (s *Session) Tools() tool.Set {
	run := execute.Implement(s.reach, func(ctx context.Context, env tool.Env, args executeArgs) (string, error) {
		reach, _ := s.reach(args) // It has passed once.
		return s.run(ctx, env, reach.Destinations, sandbox.Command{
			Line: args.Command, Directory: reach.Directory, Timeout: time.Duration(args.Timeout) * time.Second, Background: args.Background,
		})
	})
	if run.Spec.Description += " " + s.network(); s.impersonal() {
		run.Spec.Description += " Other people share this sandbox, so it shows none of the user's own files, not even those that earlier commands saved."
	}
	follow := func(args checkJobArgs) (tool.Reach, error) {
		return tool.Reach{Target: args.Job, Follows: true, Harmless: !args.Stop}, nil
	}
	return tool.Set{run, checkJob.Implement(follow, func(ctx context.Context, env tool.Env, args checkJobArgs) (string, error) {
		return s.run(ctx, env, nil, sandbox.Command{Job: args.Job, Stop: args.Stop})
	})}
}

func (s *Session) network() string {
	if open := s.origins(); len(open) > 0 {
		return "It can reach only these, through HTTP_PROXY, and only if you name them in hosts: " + strings.Join(open, ", ") + "." + s.Mirrors.String()
	}
	return "It has no network."
}

func (s *Session) reach(args executeArgs) (tool.Reach, error) {
	reach := tool.Reach{Command: args.Command, Target: args.Command, Directory: path.Join(sandbox.WorkspaceFolder, args.WorkingDirectory), Shared: s.impersonal()}
	if path.IsAbs(args.WorkingDirectory) {
		reach.Directory = path.Clean(args.WorkingDirectory)
	}
	under := func(folder string) bool { return strings.HasPrefix(reach.Directory+"/", folder+"/") }
	switch err := CheckCommand(args.Command, args.Timeout); {
	case err != nil:
		return reach, err
	case under(sandbox.WorkspaceFolder):
		reach.Directory = strings.TrimPrefix(strings.TrimPrefix(reach.Directory, sandbox.WorkspaceFolder), "/")
	case !under(sandbox.ScratchFolder):
		return reach, tool.Mistake("working_directory must be in %s or %s", sandbox.WorkspaceFolder, sandbox.ScratchFolder)
	}
	for _, host := range args.Hosts {
		origins := s.originsOf(host)
		if len(origins) == 0 {
			return reach, tool.Mistake("an admin has not let commands reach %.100q. %s", host, s.network())
		}
		reach.Destinations = append(reach.Destinations, origins...)
	}
	slices.Sort(reach.Destinations)
	reach.Destinations = slices.Compact(reach.Destinations)
	return reach, nil
}

func describe(result sandbox.Result) string {
	var state string
	switch {
	case result.Running:
		state = "Running in the background as job " + result.Job + "."
	case result.Ended == sandbox.EndedKilled:
		state = "It was stopped."
	case result.Ended == sandbox.EndedTimeout:
		state = "It was ended because it reached its time limit."
	case result.Ended != "":
		state = "It was ended because it passed the sandbox's limit on " + result.Ended + "."
	default:
		state = "Exit code: " + strconv.Itoa(result.ExitCode)
	}
	parts := []string{state, strings.TrimRight(result.Output, "\n"), result.Report.String()}
	if len(result.Refused) > 0 {
		parts = append(parts, "[It was kept from reaching "+strings.Join(result.Refused, ", ")+". A host that an admin has allowed must also be named in hosts.]")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
