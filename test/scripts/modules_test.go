package scripts_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The image is built from services/go.mod alone, and all else in the workspace, where the tests' modules have a say.
func TestTheTestsChooseNoVersionThatIsShipped(t *testing.T) {
	modules := func(env ...string) []string {
		const format = `{{with .Module}}{{with or .Replace .}}{{if .Version}}{{.Path}}@{{.Version}}{{end}}{{end}}{{end}}`
		var said strings.Builder
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "./cmd/warren")
		list.Dir, list.Env, list.Stderr = "../../services", append(os.Environ(), env...), &said
		output, err := list.Output()
		require.NoError(t, err, said.String())
		require.NotEmpty(t, output)
		return slices.Compact(slices.Sorted(strings.FieldsSeq(string(output))))
	}
	for _, system := range []string{"GOOS=linux", "GOOS=darwin", "GOOS=windows"} {
		require.Equal(t, modules(system, "CGO_ENABLED=0", "GOWORK=off"), modules(system, "CGO_ENABLED=0"), "%s: run `go work sync`, or pin the module in go.work", system)
	}
}
