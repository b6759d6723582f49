package model_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warren/pkg/model"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// scripted fails with each of its errors in turn, and then answers.
type scripted struct {
	name     string
	errors   []error
	talks    bool
	attempts []time.Time
}

func (s *scripted) Generate(_ context.Context, _ model.Request, emit func(model.Delta)) (model.Reply, error) {
	s.attempts = append(s.attempts, time.Now())
	if s.talks {
		emit(model.Delta{Kind: model.DeltaText, Text: s.name})
	}
	if len(s.attempts) <= len(s.errors) {
		return model.Reply{}, s.errors[len(s.attempts)-1]
	}
	return model.Reply{Profile: s.name}, nil
}

func failure(kind model.ErrorKind, retryAfter time.Duration) *model.Error {
	return &model.Error{Kind: kind, Message: string(kind), RetryAfter: retryAfter, Down: retryAfter > 0}
}

func generate(ctx context.Context, m model.Model) (model.Reply, []model.DeltaKind, error) {
	var kinds []model.DeltaKind
	reply, err := m.Generate(ctx, model.Request{}, func(delta model.Delta) { kinds = append(kinds, delta.Kind) })
	return reply, kinds, err
}

func TestRetryingBacksOffAndGivesUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		down := failure(model.Unavailable, 0)
		m := &scripted{errors: []error{down, down, down, down}}
		_, deltas, err := generate(t.Context(), model.Retrying(m))

		require.Equal(t, &model.Error{Kind: model.Unavailable, Message: "unavailable (after 4 attempts)"}, err)
		require.Empty(t, deltas, "nothing was shown, so nothing is reset")
		for i, least := range []time.Duration{500 * time.Millisecond, time.Second, 2 * time.Second} {
			require.WithinRange(t, m.attempts[i+1], m.attempts[i].Add(least), m.attempts[i].Add(least*3/2))
		}
	})
}

func TestRetryingWaitsAsToldAndResetsWhatWasShown(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		m := &scripted{name: "m", talks: true, errors: []error{failure(model.Unavailable, 7*time.Second)}}
		reply, deltas, err := generate(t.Context(), model.Retrying(m))

		require.NoError(t, err)
		require.Equal(t, "m", reply.Profile)
		require.Equal(t, []model.DeltaKind{model.DeltaText, model.DeltaReset, model.DeltaText}, deltas)
		require.WithinRange(t, m.attempts[1], m.attempts[0].Add(7*time.Second), m.attempts[0].Add(8*time.Second))
	})
}

func TestRetryingReturnsAtOnceWhatWaitingWillNotMend(t *testing.T) {
	t.Parallel()
	for _, want := range []error{
		failure(model.Unauthorized, 0), failure(model.Exhausted, 0), failure(model.Overflow, 0),
		failure(model.ImagesRefused, 0), failure(model.Rejected, 0), failure(model.Unavailable, 9*time.Second),
		errors.New("not the provider's"),
	} {
		_, _, err := generate(t.Context(), model.Retrying(&scripted{errors: []error{want}}))
		require.Same(t, want, err)
	}
}

func TestRetryingStopsWaitingWhenCancelled(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		cause, began := errors.New("stopped"), time.Now()
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, cause)
		defer cancel()
		_, _, err := generate(ctx, model.Retrying(&scripted{errors: []error{failure(model.Unavailable, 7*time.Second)}}))

		require.Same(t, cause, err)
		require.Equal(t, time.Second, time.Since(began))
	})
}
