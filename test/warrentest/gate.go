package warrentest

import (
	"net/http"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
)

// Tested waits until a lesson is neither being tested nor due to be.
func (a *Agent) Tested(lessonID string) *warrenv1.Lesson {
	a.t.Helper()
	for ctx, ticks := Context(a.t), time.Tick(20*time.Millisecond); ; <-ticks {
		var lesson warrenv1.Lesson
		a.Check(a.Call(ctx, http.MethodGet, a.Path("/lessons/"+lessonID), nil, &lesson))
		if lesson.GetState() != "testing" && lesson.GetOutcome() != "pending" {
			return &lesson
		}
	}
}
