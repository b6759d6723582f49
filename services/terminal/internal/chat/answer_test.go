package chat

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAnswerIsPrintedOnceHoweverItsPreviewsCome(t *testing.T) {
	const whole = "\nOne \r\n\n  two\nthree\n"
	for name, c := range map[string]struct {
		previews []string
		want     string
	}{
		"none":                     {nil, "One \r\n\n  two\nthree"},
		"growing":                  {[]string{"\nOn", "\nOne \r", "\nOne \r\n\n", "\nOne \r\n\n  two\nth", whole}, "One\n\n  two\nthree"},
		"starting again":           {[]string{"\nOne \r\n\n  two\nth", "", "\nOne", "\nOne \r\n\n  two\n"}, "One \r\n\n  two\nthree"},
		"another attempt":          {[]string{"Uno\ndos", "\nOne \r\n"}, "Uno\n(anew)\nOne\n\n  two\nthree"},
		"another attempt, unseen":  {[]string{"Uno\ndos"}, "Uno\n(anew)\nOne \r\n\n  two\nthree"},
		"another, before any line": {[]string{"Uno"}, "One \r\n\n  two\nthree"},
	} {
		var a answer
		var printed []string
		add := func(lines string, anew bool) {
			if anew {
				printed = append(printed, "(anew)")
			}
			if lines != "" {
				printed = append(printed, lines)
			}
		}
		for _, a.text = range c.previews {
			add(a.advance())
		}
		add(a.finish(whole))
		assert.Equal(t, c.want, strings.Join(printed, "\n"), name)
	}
}
