package host

import (
	"os/exec"
	"strconv"
	"syscall"
)

func tethered(arguments []string) *exec.Cmd {
	return exec.Command(arguments[0], arguments[1:]...) //nolint:noctx // Its whole tree is killed.
}

// startGroup finds what a program has started only while that still runs.
func startGroup(command *exec.Cmd) (kill func(), _ error) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() {
		// Once it has been waited for, its id may be another's.
		_ = command.Process.WithHandle(func(uintptr) {
			_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run() //nolint:noctx // It returns at once.
		})
		_ = command.Process.Kill() // Otherwise, whoever waits for it would hang if taskkill failed.
	}, nil
}
