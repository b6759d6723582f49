package sandbox_test

import (
	"bytes"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/sandbox"
	service "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/drivertest"
)

// forking returns a wrapper that leaves processes behind in every way, and a count of them on this machine.
func forking(t *testing.T) (sandbox.Program, func() int) {
	t.Helper()
	mark := rand.Text()
	program := drivertest.Script(`stay() { "$@" sh -c 'trap "" TERM HUP; sleep 999; :' "$mark" & }; mark=$1; stay; (stay setsid); `+drivertest.Obey, mark)
	return program, func() (count int) {
		lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, file := range lines {
			if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(mark)) {
				count++
			}
		}
		return count
	}
}

// awaitNone allows for the kernel, which ends a namespace's processes just after its first.
func awaitNone(t *testing.T, count func() int, what string) {
	t.Helper()
	require.Eventually(t, func() bool { return count() == 0 }, time.Minute, 10*time.Millisecond, what)
}

func TestNoProcessOutlivesItsProgram(t *testing.T) {
	s := serve(t, func(*service.Config) {})
	drivertest.Await(t, s.Destroyed) // The trial.
	for name, end := range map[string]func(sandbox.Program, drivertest.Running){
		"closed": func(_ sandbox.Program, running drivertest.Running) { require.NoError(t, running.Close()) },
		"discarded": func(program sandbox.Program, _ drivertest.Running) {
			require.NoError(t, s.Discard(drivertest.Context(t), program.Key))
		},
		"killed": func(_ sandbox.Program, running drivertest.Running) { _, _ = io.WriteString(running, "kill -9 $$\n") },
	} {
		program, count := forking(t)
		running := s.Launch(t, program)
		require.Equal(t, "up", running.Ask("echo up"))
		// One that is in the midst of exec shows no arguments.
		require.Eventually(t, func() bool { return count() >= 3 }, time.Minute, 10*time.Millisecond)
		end(program, running)
		drivertest.Await(t, s.Destroyed)
		awaitNone(t, count, name)
	}
}

func TestAProgramEndsWithItsCaller(t *testing.T) {
	s := serve(t, func(*service.Config) {})
	drivertest.Await(t, s.Destroyed) // The trial.

	program, count := forking(t)
	client, drop := s.Dial(t)
	process, err := client.Start(drivertest.Context(t), program)
	require.NoError(t, err)
	drop()
	drivertest.Await(t, s.Destroyed)
	awaitNone(t, count, "no process is left")
	require.True(t, process.Wait().Lost)

	program, count = forking(t)
	program.Lease = 50 * time.Millisecond
	require.True(t, s.Launch(t, program).Wait().Lost, "its caller is silent")
	awaitNone(t, count, "no process is left")
}

func TestAnIdleProgramIsReaped(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.Limits.Idle = 50 * time.Millisecond })
	program, count := forking(t)
	running := s.Launch(t, program)
	require.Equal(t, "slow", running.Ask("sleep 0.3; echo slow"), "one that owes an answer is not idle")
	require.True(t, running.Wait().Lost)
	awaitNone(t, count, "no process is left")
}

func TestAnIdleProgramMakesRoomAndABusyOneDoesNot(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.MaxSandboxes = 1 })
	running := s.Launch(t, drivertest.Script(drivertest.Obey))
	_, err := s.Start(drivertest.Context(t), drivertest.Script("true"))
	require.True(t, fault.Is(err, fault.Busy), err)

	running.Ask("true")
	s.Shell(t, "key").Output("true")
	require.True(t, running.Wait().Lost)
}

func TestNoCommandEntersAProgramsSandbox(t *testing.T) {
	s := serve(t, func(*service.Config) {})
	program := drivertest.Script(drivertest.Obey)
	s.Launch(t, program)
	shell := s.Shell(t, program.Key)
	_, err := shell.Try(shell.Command("true"))
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
}

func TestAProgramThatCannotStartSaysWhy(t *testing.T) {
	s := serve(t, func(*service.Config) {})
	program := drivertest.Script("")
	program.Arguments = []string{"no-such-launcher", "server"}
	exit := s.Launch(t, program).Wait()
	require.Equal(t, 127, exit.Code)
	require.Contains(t, exit.Tail, "no-such-launcher")

	program.Environment = map[string]string{"A; B": "secret"}
	_, err := s.Start(drivertest.Context(t), program)
	require.ErrorContains(t, err, `"A; B" is not the name of a variable`)

	absent := drivertest.Serve(t, driver.Absent("broken", driver.Problem{Reason: "it is broken"}))
	_, err = absent.Start(drivertest.Context(t), drivertest.Script("true"))
	require.ErrorContains(t, err, "an admin can see why")
}
