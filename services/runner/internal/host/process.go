package host

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"time"

	"warren/pkg/pipe"
)

// outputPatience is how long what a program has left running may keep the output open.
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
	made.Dir = directory
	made.Env = slices.DeleteFunc(made.Environ(), withheld.MatchString)
	return made
}

// start sends its standard error to printed, and its standard output too unless the command has a place for that.
func start(command *exec.Cmd, printed io.Writer) (*process, error) {
	output, err := pipe.To(printed)
	if err != nil {
		return nil, err
	}
	command.Stdout, command.Stderr = cmp.Or[io.Writer](command.Stdout, output.Input), output.Input
	kill, err := startGroup(command)
	if err != nil {
		output.Finish(0)
		return nil, err
	}
	p := &process{command: command, kill: sync.OnceFunc(kill), done: make(chan struct{})}
	go func() {
		defer close(p.done)
		_ = command.Wait() // The state has the exit code.
		output.Finish(outputPatience)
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
