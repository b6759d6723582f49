package host

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"time"
)

// outputPatience is how long a process that has left its group may keep the output open.
const outputPatience = time.Second

// withheld are the variables that Warren takes its own keys from.
var withheld = regexp.MustCompile(`(?i)^(WARREN_[^=]*|[^=]*_API_KEY|OTEL_[^=]*HEADERS)=`)

// process is a program, with all that it starts. None of that outlasts it, or Warren.
type process struct {
	command *exec.Cmd
	// kill may be called at any time, and more than once.
	kill func()
	// done is closed once it has ended, and its output has been written.
	done chan struct{}
}

// command returns one with the person's environment, less Warren's keys.
func command(directory string, arguments ...string) *exec.Cmd {
	made := tethered(arguments)
	made.Dir, made.WaitDelay = directory, outputPatience
	made.Env = slices.DeleteFunc(made.Environ(), withheld.MatchString)
	return made
}

func start(command *exec.Cmd) (*process, error) {
	kill, err := startGroup(command)
	if err != nil {
		return nil, err
	}
	p := &process{command: command, kill: sync.OnceFunc(kill), done: make(chan struct{})}
	go func() {
		defer close(p.done)
		_ = command.Wait() // The state has the exit code.
		p.kill()
	}()
	return p, nil
}

// exitCode is -1 after a signal.
func (p *process) exitCode() int {
	<-p.done
	return p.command.ProcessState.ExitCode()
}

// interpreter is Bash, which is what the permission engine reads, wherever there is one.
var interpreter = sync.OnceValue(func() string {
	if _, err := exec.LookPath("bash"); err != nil {
		return "sh"
	}
	return "bash"
})

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}
