//go:build faults

package faults

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/test/servers"
)

var faultCount = flag.Int("faults", 10, "how many random faults to cause")

// chaosLease is short, so that more faults outlast it in a given time.
const chaosLease = 2 * time.Second

// TestRandomFaults causes each fault as soon as the last is over, so that it
// often finds the cluster still recovering.
func TestRandomFaults(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(*seed, 0))
	c := startCluster(t, options{runners: 3, lease: chaosLease})
	load := c.startLoad(8)
	runner := func() *service { return c.runners[random.IntN(len(c.runners))] }
	gateway := func() *service { return c.gateways[random.IntN(len(c.gateways))] }
	restart := func(pick func() *service, end func(*service)) func() func() {
		return func() func() {
			s := pick()
			end(s)
			return s.start
		}
	}
	crash := func(store *servers.Server) func() func() {
		return func() func() {
			store.Crash()
			return func() { store.Start() }
		}
	}
	faults := []struct {
		name  string
		cause func() (mend func())
	}{
		{"kill a runner", restart(runner, func(s *service) { s.Kill() })},
		{"stop a runner", restart(runner, (*service).stop)},
		{"kill a gateway", restart(gateway, func(s *service) { s.Kill() })},
		{"stop a gateway", restart(gateway, (*service).stop)},
		{"freeze a runner", func() func() {
			s := runner()
			s.freeze()
			return func() { s.Signal(syscall.SIGCONT) }
		}},
		{"crash PostgreSQL", crash(c.postgres)},
		{"crash NATS", crash(c.nats)},
		{"crash Redis", crash(c.redis)},
		{"crash the blob store", crash(c.s3)},
		{"overload the model", func() func() {
			c.world.outage.Store([]int32{http.StatusTooManyRequests, http.StatusServiceUnavailable}[random.IntN(2)])
			return func() { c.world.outage.Store(0) }
		}},
	}

	t.Logf("seed %d", *seed)
	for i := range *faultCount {
		fault, lasts := faults[random.IntN(len(faults))], time.Duration(random.Int64N(int64(2*chaosLease)))
		t.Logf("%d: %s for %v, after %d runs", i+1, fault.name, lasts.Round(time.Millisecond), load.finished.Load())
		mend := fault.cause()
		<-time.After(lasts)
		mend()
		load.goesOn(t, 1)
	}
	load.stop()
	c.db.Reset()
	require.Empty(t, c.check(t))
}
