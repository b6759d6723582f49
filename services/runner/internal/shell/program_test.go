package shell

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// unfired is a context whose timer has yet to notice its deadline.
type unfired struct {
	context.Context
	deadline time.Time
}

func (u unfired) Deadline() (time.Time, bool) { return u.deadline, true }

func TestAStartThatFailsAtItsDeadlineIsToldAsSlow(t *testing.T) {
	programs := Programs{Pool: NewPool(nil, nil)}
	for left, want := range map[time.Duration]error{0: errSlowStart, time.Hour: errNoPlace} {
		_, err := programs.Start(unfired{t.Context(), time.Now().Add(left)}, nil, nil, nil)
		require.EqualError(t, err, want.Error())
	}
}
