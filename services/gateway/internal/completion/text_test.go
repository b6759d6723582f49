package completion

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextOnlyGrows(t *testing.T) {
	for name, test := range map[string]struct {
		tries       [][]string
		whole, want string
	}{
		"no previews":            {nil, "One two", "One two"},
		"previews that lag":      {[][]string{{"One"}}, "One two", "One two"},
		"a replay":               {[][]string{{"One", " t"}, {"On", "e tw", "o"}}, "One two", "One two"},
		"another try":            {[][]string{{"One", " two"}, {"One", " three"}}, "One three", "One two" + restarted + "One three"},
		"a try that is not seen": {[][]string{{"One"}}, "Two", "One" + restarted + "Two"},
		"a shorter try":          {[][]string{{"One two"}, {"One"}}, "One", "One two" + restarted + "One"},
		"a try with no text":     {[][]string{{"One"}}, "", "One" + restarted},
		"only space":             {[][]string{{"\n"}}, "\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var joined text
			var shown string
			for _, try := range test.tries {
				joined.restart()
				for _, delta := range try {
					joined.add(delta)
					shown += joined.unshown()
				}
			}
			joined.finish(test.whole)
			assert.Equal(t, test.want, shown+joined.unshown())
		})
	}
}
