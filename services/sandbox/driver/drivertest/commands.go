package drivertest

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/sandbox"
)

// escapees leave their session and their parent, and say so once they have.
const escapees = `setsid sleep 1234 & (setsid env -i sleep 1234 >/dev/null 2>&1 &); ` +
	`until [ "$(grep -lszx '123[4]' /proc/[0-9]*/cmdline | wc -l)" = 2 ]; do :; done; echo loose; `

var commandCases = map[string]func(*testing.T, *Shell){
	"status": func(t *testing.T, s *Shell) {
		s.Output("true")
		status, err := s.service.Status(Context(t))
		require.NoError(t, err)
		require.Equal(t, sandbox.Status{Driver: status.Driver, Ready: true, Limits: Limits, Sandboxes: 1, MaxSandboxes: 8}, status)
	},
	"exit codes, both streams and no input": func(t *testing.T, s *Shell) {
		require.Equal(t, sandbox.Result{ExitCode: 3, Output: "out\nerr\n"}, s.Run(`cat; echo out; echo err >&2; exit 3`))
		require.Equal(t, sandbox.Result{ExitCode: 143}, s.Run(`kill $$`))
		require.Equal(t, sandbox.Result{}, s.Run(`true`))
		require.Equal(t, "y", s.Output(`yes | head -1`), "SIGPIPE is not left ignored")
	},
	"directories": func(t *testing.T, s *Shell) {
		require.Equal(t, "/workspace", s.Output(`mkdir -p src /scratch/repo; pwd`))
		command := s.Command("pwd")
		for directory, want := range map[string]string{"src": "/workspace/src\n", "/scratch/repo": "/scratch/repo\n"} {
			command.OperationID, command.Directory = command.OperationID+"+", directory
			require.Equal(t, want, s.Execute(command).Output)
		}
		for directory, want := range map[string]string{"missing": "there is no directory", "../etc": "is in neither"} {
			command.OperationID, command.Directory = command.OperationID+"+", directory
			_, err := s.Try(command)
			require.ErrorIs(t, err, sandbox.ErrNotStarted)
			require.ErrorContains(t, err, want)
		}
	},
	"output comes while it runs": func(t *testing.T, s *Shell) {
		var live strings.Builder
		command := s.Command(held + `echo done`)
		command.Output = func(text string) {
			if live.WriteString(text); text == "held\n" {
				s.Output(release)
			}
		}
		require.Equal(t, "held\ndone\n", s.Execute(command).Output)
		require.Equal(t, "held\ndone\n", live.String())
	},
	"long output is cut, and saved": func(t *testing.T, s *Shell) {
		command := s.Command(`echo first; yes 汉字 | head -n 300000; echo last`)
		command.Output = func(text string) { require.True(t, utf8.ValidString(text) && len(text) <= sandbox.MaxOutput) }
		output := s.Execute(command).Output
		require.LessOrEqual(t, len(output), sandbox.MaxOutput)
		require.True(t, utf8.ValidString(output))
		require.Regexp(t, `(?s)^first\n汉字.*bytes cut.*汉字\nlast\n$`, output)
		require.NotContains(t, output, "\uFFFD")
		require.Equal(t, "2100011", s.Output("wc -c <"+regexp.MustCompile(`/scratch/\S+\.log`).FindString(output)))
	},
	"output is always text": func(t *testing.T, s *Shell) {
		require.Equal(t, "a␀b\uFFFDc\uFFFD", s.Output(`printf 'a\0b\377c\346'`))
	},
	"what a command leaves running ends with it": func(t *testing.T, s *Shell) {
		require.Equal(t, "loose", s.Output(escapees))
		require.Equal(t, "0", s.sleepers())
		neighbour := s.Background(`echo up; sleep 999`)
		require.Equal(t, "loose", s.Output(escapees))
		require.Equal(t, "0", s.sleepers())
		require.True(t, s.Job(neighbour, false).Running)
	},
	"a kill takes the whole tree": func(t *testing.T, s *Shell) {
		neighbour := s.Background(`echo up; sleep 999`)
		ctx, cancel := context.WithCancelCause(Context(t))
		finished := s.begin(ctx, s.service.Client, s.Command(`trap '' TERM; `+escapees+`sleep 999`))
		cancel(sandbox.ErrKill)
		require.ErrorIs(t, Await(t, finished).err, sandbox.ErrKill)
		require.Equal(t, "0", s.sleepers())
		require.True(t, s.Job(neighbour, false).Running)
	},
	"a background command goes on": func(t *testing.T, s *Shell) {
		job := s.Background(held + `echo made >made; echo second; sleep 1234 & echo >/tmp/ready`)
		result := s.Run(`mkfifo /tmp/ready; ` + release + `; cat /tmp/ready`)
		require.Equal(t, []string{"made"}, paths(result.Report.Written))

		stopped := s.Job(job, true)
		require.Equal(t, sandbox.Result{Job: job, Ended: sandbox.EndedKilled, ExitCode: stopped.ExitCode, Output: stopped.Output}, stopped)
		require.True(t, strings.HasSuffix(stopped.Output, "second\n"), "what its shell left behind kept it running")
		require.Equal(t, "0", s.sleepers())
		require.Empty(t, s.Job(job, false).Output, "output is given once")

		command := s.service.Shell(t, s.key).Command("")
		command.Job = job
		_, err := s.Try(command)
		require.True(t, fault.Is(err, fault.NotFound), "another view has no such job: %v", err)
	},
	"commands reach each other on loopback": func(t *testing.T, s *Shell) {
		s.Background(`echo page >index.html; python3 -m http.server --bind 127.0.0.1 8000`)
		require.Equal(t, "page", s.Output(`curl -fs --retry 60 --retry-delay 1 --retry-connrefused http://127.0.0.1:8000/`))
	},
}
