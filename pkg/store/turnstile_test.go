package store

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWaitingUsersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		places, served := newTurnstile(1), make(chan string, 10)
		require.NoError(t, places.enter(t.Context()))
		wait := func(ctx context.Context, user string) {
			go func() {
				if err := places.enter(OnBehalfOf(ctx, user)); err != nil {
					assert.ErrorIs(t, err, context.Canceled)
					return
				}
				served <- user
				places.leave()
			}()
			synctest.Wait()
		}
		impatient, giveUp := context.WithCancel(t.Context())
		wait(impatient, "gone")
		for _, user := range []string{"flood", "flood", "flood", "ada", "ben", "ada"} {
			wait(t.Context(), user)
		}
		giveUp()
		synctest.Wait()

		places.leave()
		synctest.Wait()
		for _, want := range []string{"flood", "ada", "ben", "flood", "ada", "flood"} {
			require.Equal(t, want, <-served)
		}
		taken, _ := places.usage()
		require.Zero(t, taken)
		require.Empty(t, places.lines)
	})
}
