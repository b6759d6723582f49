package terminal

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAListOfSuggestionsSaysWhenItIsCut(t *testing.T) {
	same := func(name string) string { return name }
	for names, end := range map[string]string{"abcdefghij": `"j"`, "abcdefghijkl": `"j", and more`} {
		_, err := only(strings.Split(names, ""), "template", "z", same, same)
		require.Regexp(t, end+"$", err)
	}
}
