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
		first, err := places.enter(t.Context())
		require.NoError(t, err)
		wait := func(ctx context.Context, user string) {
			go func() {
				place, err := places.enter(OnBehalfOf(ctx, user))
				if err != nil {
					assert.ErrorIs(t, err, context.Canceled)
					return
				}
				served <- user
				place.leave()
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

		first.leave()
		synctest.Wait()
		for _, want := range []string{"flood", "ada", "ben", "flood", "ada", "flood"} {
			require.Equal(t, want, <-served)
		}
		taken, _ := places.usage()
		require.Zero(t, taken)
		require.Empty(t, places.lines)
	})
}

func TestOneUserHasOnlyAShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		places, admitted := newTurnstile(16), make(chan place, 20)
		ask := func(user string, times int) (got int) {
			before := len(admitted)
			for range times {
				go func() {
					if place, err := places.enter(OnBehalfOf(t.Context(), user)); err == nil {
						admitted <- place
					}
				}()
			}
			synctest.Wait()
			return len(admitted) - before
		}
		require.Equal(t, 2, ask("flood", 10))
		require.Equal(t, 1, ask("ada", 1))
		require.Equal(t, 13, ask("", 13), "work that is for nobody takes what is left")
		require.Zero(t, ask("ben", 1))

		flood, _, ada := <-admitted, <-admitted, <-admitted
		ada.leave()
		synctest.Wait()
		assert.Equal(t, map[string]int{"flood": 2, "ben": 1, "": 13}, places.held, "the flood was first in line")
		flood.leave()
		synctest.Wait()
		assert.Len(t, places.lines["flood"], 7)
	})
}
