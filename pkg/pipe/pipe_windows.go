package pipe

import "io"

// interrupt has to close the pipe, since it takes no deadline. What it held is gone.
func (p *Pipe) interrupt() { p.output.Close() }

func (*Pipe) copyHeld(io.Writer) {}
