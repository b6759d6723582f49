package driver

import (
	"bytes"
	"sync"
)

const maxComplaint = 2 << 10

// Complaint keeps the start of what a sandbox's process writes to its standard error.
type Complaint struct {
	mu   sync.Mutex
	text []byte
}

func (c *Complaint) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = append(c.text, p[:min(len(p), maxComplaint-len(c.text))]...)
	return len(p), nil
}

func (c *Complaint) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(bytes.TrimSpace(c.text))
}
