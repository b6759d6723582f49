package warrentest

import (
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// The ports lie below those that the kernel hands out, so that one stays free
// while its server is down. Each test process starts in a block of its own.
const firstPort, portsPerBlock, blocks = 10_000, 500, 40

var portsTaken atomic.Int64

// FreeAddress returns a loopback address that no other call has returned.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for range portsPerBlock {
		port := firstPort + (os.Getpid()*portsPerBlock+int(portsTaken.Add(1)))%(portsPerBlock*blocks)
		address := fmt.Sprintf("127.0.0.1:%d", port)
		if listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address); err == nil {
			require.NoError(t, listener.Close())
			return address
		}
	}
	require.FailNow(t, "no free port")
	return ""
}
