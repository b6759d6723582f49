package permission

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func nested(before, inner, after string, depth int) string {
	return strings.Repeat(before, depth) + inner + strings.Repeat(after, depth)
}

var deepLines = map[string]func(depth int) string{
	"substitutions": func(depth int) string { return nested(`echo "$(`, "ls", `)"`, depth) },
	"subshells":     func(depth int) string { return nested("( ", "ls", " )", depth) },
	"conditions":    func(depth int) string { return nested("if a;then ", "ls", ";fi", depth) },
	"defaults":      func(depth int) string { return "echo " + nested("${a:-", "b", "}", depth) },
	"arithmetic":    func(depth int) string { return "echo $((" + nested("(", "1", ")", depth) + "))" },
	"sums":          func(depth int) string { return "echo $((" + nested("", "1", "+1", depth) + "))" },
	"pipes":         func(depth int) string { return nested("", "ls", "|a", depth) },
	"pipes in pipes": func(depth int) string {
		return nested("( ", "ls", strings.Repeat("|a", depth/10)+")", 100)
	},
}

// It is not parallel, since it measures all the process's stacks.
func TestDeepNestingAsksAndTakesLittleStack(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A collection shrinks stacks.
	p := policy(Bypass, allow("execute", ""))
	for name, line := range deepLines {
		assert.Equal(t, Allow, p.Judge(shell(line(20))).Behavior, name)
		for _, depth := range []int{2400, 4900, 9000} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			decided := make(chan Decision)
			go func() {
				d := p.Judge(shell(line(depth)))
				runtime.ReadMemStats(&after)
				decided <- d
			}()
			assert.Equal(t, "ask unparsed_command", outcome(<-decided), "%s, %d deep", name, depth)
			assert.Less(t, after.StackInuse, before.StackInuse+24<<20, "%s, %d deep", name, depth)
		}
	}
	assert.Equal(t, Allow, p.Judge(shell(nested("", "ls", " && ls", 900))).Behavior)
	assert.Equal(t, Deny, policy(Bypass, deny("execute", "rm:*")).Judge(shell("rm a\n"+deepLines["subshells"](9000))).Behavior)
}
