package harness

import (
	"fmt"

	"warren/pkg/journal"
)

// replacedNote tells the model what it did in the runs that it no longer sees.
func replacedNote(r *journal.Replacement) string {
	if len(r.Paths)+len(r.Calls) == 0 {
		return ""
	}
	note := "[This message takes the place of an earlier part of the conversation, which you no longer see. Nothing that you did there was undone."
	if len(r.Paths) > 0 {
		note += fmt.Sprintf(" You changed these files: %q.", r.Paths)
	}
	if len(r.Calls) > 0 {
		note += fmt.Sprintf(" You began these calls, so take care not to cause their effects twice: %q.", r.Calls)
	}
	return note + "]\n"
}
