package toolbox

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"warren/pkg/check"
)

// The gateway reads checks and knows no tools, so it has their names. One that it lacks could be given no answer.
func TestChecksCanRecordExactlyTheToolsThatTheyReplay(t *testing.T) {
	tools := commonTools(nil)
	for i, inCheck := range recorded(tools, &check.Check{}) {
		name := inCheck.Spec.Name
		assert.Equal(t, inCheck != tools[i], check.Recordable(name), "%s belongs in check.Recordable if, and only if, it acts outside Warren", name)
	}
}
