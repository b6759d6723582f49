package gitlab

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter"
)

// Whatever is heard is in a room, with a Ref that can be stored, and files only of a project's own.
func FuzzEnvelope(f *testing.F) {
	for _, seed := range []string{
		`{"object_kind":"note","project":{"path_with_namespace":"a/b"},"object_attributes":{"noteable_type":"Issue","internal":true,"note":"[a](/uploads/0123456789abcdef0123456789abcdef/a%2e.png)"}}`,
		`{"object_kind":"merge_request","project":{"path_with_namespace":"a"},"object_attributes":{"action":"open","state":"opened"}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, event := range (&gitlab{reviews: true}).eventsIn([]byte(body)) {
			require.True(t, event.Chat.Room)
			require.LessOrEqual(t, len(event.Ref), adapter.MaxRefLength)
			for _, file := range event.Files {
				require.Regexp(t, `^/projects/[^/?#]+/(uploads/[0-9a-f]{32}/[^/?#]+|merge_requests/-?\d+/diffs)$`, file.Ref)
			}
		}
	})
}

// A hunk is a piece of its patch.
func FuzzHunk(f *testing.F) {
	f.Add("@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline", 0, 2)
	f.Add("@@ -99999999999999999999 +1\n\n", 1, 0)
	f.Fuzz(func(t *testing.T, patch string, oldLine, newLine int) {
		require.Contains(t, patch, position{OldLine: oldLine, NewLine: newLine}.hunkIn(patch))
	})
}
