package wording

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAChatFollowsWhatItsPeopleWrite(t *testing.T) {
	// Each text has what becomes of an English chat, and of a Chinese one.
	for text, want := range map[string][2]Language{
		"帮我看看 README.md":                {Chinese, Chinese},
		"好":                             {Chinese, Chinese},
		"What is due today?":            {English, English},
		"Send the plan to 王伟 by Friday": {English, Chinese},
		"ok":                            {English, Chinese},
		"👍 12":                          {English, Chinese},
		"今日の予定は？":                       {English, English},
	} {
		assert.Equal(t, want, [2]Language{English.After(text), Chinese.After(text)}, text)
	}
}

func TestEveryNoticeIsTranslatedWithTheSameVerbs(t *testing.T) {
	files, err := filepath.Glob("../*box/*.go")
	require.NoError(t, err)
	said, verbs := map[string]bool{}, regexp.MustCompile(`%\w`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, call := range regexp.MustCompile(`\.Say\(\s*("(?:[^"\\]|\\.)*")`).FindAllSubmatch(source, -1) {
			format, err := strconv.Unquote(string(call[1]))
			require.NoError(t, err)
			said[format] = true
			assert.Equal(t, verbs.FindAllString(format, -1), verbs.FindAllString(notices[format], -1), format)
		}
	}
	require.Equal(t, slices.Sorted(maps.Keys(notices)), slices.Sorted(maps.Keys(said)))
}
