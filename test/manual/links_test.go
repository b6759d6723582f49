package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

var (
	codeSpan = regexp.MustCompile("(?s)```.*?```|`[^`\n]*\\]\\([^`\n]*\\)`")
	link     = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unlinked = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func TestTheManualHasNoBrokenLinkAndNoStrayPage(t *testing.T) {
	root := warrentest.Root()
	front, err := filepath.Glob(filepath.Join(root, "*.md"))
	require.NoError(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	subpages, err := filepath.Glob(filepath.Join(root, "docs", "*", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, subpages)

	linked := map[string]bool{}
	for _, page := range slices.Concat(front, pages, subpages) {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			path, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
				linked[target] = true
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, filepath.Base(page)) && anchor != "" {
				assert.Contains(t, anchors(t, target), anchor, "%s links to %s", filepath.Base(page), match[1])
			}
		}
	}
	index := prose(t, filepath.Join(root, "README.md"))
	for _, page := range pages {
		assert.Contains(t, index, "(docs/"+filepath.Base(page)+")")
	}
	for _, page := range subpages {
		assert.True(t, linked[page], "no page links to %s", filepath.Base(page))
	}
}

func prose(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	return codeSpan.ReplaceAllString(string(text), "")
}

// anchors are made from headings as GitHub makes them.
func anchors(t *testing.T, page string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		all = append(all, strings.ReplaceAll(unlinked.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}
