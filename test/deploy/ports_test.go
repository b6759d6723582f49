//go:build deploy

package deploy

import "strings"

const (
	listSockets = "cat /proc/net/tcp*"
	// s3Port is 8333, as the kernel writes it.
	s3Port = "208D"
)

// openPorts returns those that listen beyond loopback, from what listSockets printed.
func openPorts(sockets string) (ports []string) {
	// An address has its bytes in reverse.
	const listening, loopback = "0A", "00007F"
	for line := range strings.Lines(sockets) {
		socket := strings.Fields(line)
		if address, port, _ := strings.Cut(socket[1], ":"); socket[3] == listening && !strings.HasSuffix(address, loopback) {
			ports = append(ports, port)
		}
	}
	return ports
}
