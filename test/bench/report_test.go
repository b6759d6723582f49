package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestEachGoalIsJudgedAgainstThePeerThatIsBestAtIt(t *testing.T) {
	const ms = time.Millisecond
	var table strings.Builder

	writeGoals(&table, []result{
		{subject: onPostgres, cpu: cpu{own: 2 * ms, postgres: 2 * ms}, firstToken: 5 * ms, idleMemory: 50 << 20, ready: 100 * ms},
		{subject: asServices, cpu: cpu{own: 3 * ms, postgres: 2 * ms, bus: ms, objectStore: 9 * ms}},
		{subject: peer("a", "Frugal"), cpu: cpu{own: 30 * ms, postgres: 10 * ms}, firstToken: 90 * ms, idleMemory: 100 << 20, ready: 900 * ms},
		{subject: peer("b", "Prompt"), cpu: cpu{own: 80 * ms}, firstToken: 20 * ms, idleMemory: 400 << 20, ready: 400 * ms},
	})

	require.Equal(t, `| Figure | Of | Goal: at most | Measured | Result |
|---|---|---|---|---|
| CPU per turn | warren serve, PostgreSQL | 1/10 of the best peer's | 0.100 × 40.0 ms (Frugal) | met |
| CPU per turn | warren serve, PostgreSQL | 2 × the floor's |  | not measured |
| CPU per turn | Warren as services | 1.5 × that of warren serve | 1.500 × 4.0 ms (warren serve, PostgreSQL) | met |
| First token | warren serve, PostgreSQL | 1/5 of the best peer's | 0.250 × 20.0 ms (Prompt) | **missed** |
| Idle memory | warren serve, PostgreSQL | 1/3 of the best peer's | 0.500 × 100 MiB (Frugal) | **missed** |
| Time to ready | warren serve, PostgreSQL | 1/3 of the best peer's | 0.250 × 400.0 ms (Prompt) | met |
`, table.String())
}
