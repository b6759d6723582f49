//go:build unix

package host

import (
	"os"
	"os/exec"
	"syscall"
)

// tether leaves a watcher in the group, which kills that when descriptor 3 is closed. The kernel
// closes it however Warren ends. The watcher also keeps the group's id from being given to another.
const tether = `( (trap '' HUP INT TERM; read _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 & ); exec "$@" 3<&-`

func tethered(arguments []string) *exec.Cmd {
	return exec.Command("/bin/sh", append([]string{"-c", tether, "sh"}, arguments...)...) //nolint:noctx // Its whole group is killed.
}

// startGroup makes a session, which has no terminal, so that a prompt for a password fails and does not hang.
func startGroup(command *exec.Cmd) (kill func(), _ error) {
	watched, held, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	command.ExtraFiles, command.SysProcAttr = []*os.File{watched}, &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		held.Close()
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // It fails only if nothing is left.
		held.Close()
	}, nil
}
