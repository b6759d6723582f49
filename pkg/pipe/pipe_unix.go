//go:build unix

package pipe

import (
	"io"
	"syscall"
	"time"
)

// maxHeld is the most that an unprivileged program can make a pipe hold.
const maxHeld = 1 << 20

func (p *Pipe) interrupt() {
	_ = p.output.SetReadDeadline(time.Now()) // It fails only once the pipe is closed.
}

// copyHeld goes around the deadline, which refuses even what is waiting. One read takes all of that, and never blocks.
func (p *Pipe) copyHeld(w io.Writer) {
	raw, err := p.output.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(descriptor uintptr) {
		held := make([]byte, maxHeld)
		if n, _ := syscall.Read(int(descriptor), held); n > 0 {
			_, _ = w.Write(held[:n])
		}
	})
}
