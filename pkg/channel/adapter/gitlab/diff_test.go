package gitlab

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAHunkEndsAtItsThreadsLine(t *testing.T) {
	const patch = "@@ -1 +1,2 @@\n a\n+b\n@@ -10,3 +11,3 @@ func c\n d\n-e\n+f\n g\n"
	for at, want := range map[position]string{
		{NewLine: 2}:             "@@ -1 +1,2 @@\n a\n+b",
		{OldLine: 11}:            "@@ -10,3 +11,3 @@ func c\n d\n-e",
		{NewLine: 12}:            "@@ -10,3 +11,3 @@ func c\n d\n-e\n+f",
		{OldLine: 4, NewLine: 5}: "",
	} {
		assert.Equal(t, want, at.hunkIn(patch))
	}
}
