package scripts_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// constantIn returns the value of a constant in a Go package or a file of the console. It must be written with numbers alone.
func constantIn(t *testing.T, place, name string) int64 {
	if filepath.Ext(place) == "" {
		place = filepath.Join(place, "*.go")
	}
	files, err := filepath.Glob(place)
	require.NoError(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, line := range declaration.FindAllStringSubmatch(string(source), -1) {
			if i := slices.Index(strings.Split(line[1], ", "), name); i >= 0 {
				found, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.Split(line[2], ",")[i])
				require.NoError(t, err, name)
				value, _ := constant.Int64Val(found.Value)
				return value
			}
		}
	}
	require.FailNow(t, place+" has no constant "+name)
	return 0
}

var declaration = regexp.MustCompile(`(?m)^(?:export const |const |\t)([\w, ]+?) += ([^;\n]+)`)

func TestTheTableOfLimitsHasTheCodesFigures(t *testing.T) {
	t.Parallel()
	const docs = "../../docs"
	page, err := os.ReadFile(filepath.Join(docs, "limits.md"))
	require.NoError(t, err)
	figures := regexp.MustCompile(`\[([\d,]+) ?(\w*)\]\((\S+) "(\w+)"\)`).FindAllStringSubmatch(string(page), -1)
	require.Len(t, figures, strings.Count(string(page), "](../"))
	require.NotEmpty(t, figures)
	for _, figure := range figures {
		stated, err := strconv.ParseInt(strings.ReplaceAll(figure[1], ",", ""), 10, 64)
		require.NoError(t, err)
		stated *= map[string]int64{"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}[figure[2]]
		assert.Equal(t, constantIn(t, filepath.Join(docs, figure[3]), figure[4]), stated, figure[0])
	}
}
