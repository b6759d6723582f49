package api

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"warren/pkg/run"
	"warren/services/gateway/internal/openai"
)

func TestLargeBodiesShareTheRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared room
		leaveAda, err := shared.enter(t.Context(), "ada", openai.MaxRequestSize)
		require.NoError(t, err)
		_, err = shared.enter(t.Context(), "ada", 1)
		require.ErrorIs(t, err, errNoRoom, "she has her whole share")

		outcome := make(chan error, 1)
		go func() {
			leave, err := shared.enter(t.Context(), "ben", roomShare)
			if err == nil {
				leave()
			}
			outcome <- err
		}()
		synctest.Wait()
		leaveCai, err := shared.enter(t.Context(), "cai", roomSize-roomShare)
		require.NoError(t, err, "he fits, though another waits")
		require.Empty(t, outcome)

		leaveAda()
		leaveAda()
		require.NoError(t, <-outcome)
		leaveCai()
		require.Zero(t, shared.taken)
		require.Empty(t, shared.held)
	})
}

func TestAMessagesAttachmentsCanAllBeSentAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared room
		for range run.MaxAttachments {
			_, err := shared.enter(t.Context(), "ada", uploadWeight)
			require.NoError(t, err)
		}
	})
}
