package model_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
)

func TestTheFallbackAnswersWhenTheProviderCannot(t *testing.T) {
	t.Parallel()
	for _, kind := range []model.ErrorKind{model.Unavailable, model.Exhausted, model.Unauthorized} {
		primary := &scripted{talks: true, errors: []error{failure(kind, 0)}}
		reply, deltas, err := generate(t.Context(), model.WithFallback(primary, &scripted{name: "fallback", talks: true}))

		require.NoError(t, err)
		require.Equal(t, "fallback", reply.Profile)
		require.Equal(t, []model.DeltaKind{model.DeltaText, model.DeltaReset, model.DeltaText}, deltas)
	}
}

func TestTheFallbackIsNotAskedOtherwise(t *testing.T) {
	t.Parallel()
	for _, want := range []error{nil, context.Canceled, failure(model.Overflow, 0), failure(model.ImagesRefused, 0), failure(model.Rejected, 0)} {
		fallback := &scripted{}
		_, _, err := generate(t.Context(), model.WithFallback(&scripted{errors: []error{want}}, fallback))

		require.Equal(t, want, err)
		require.Empty(t, fallback.attempts)
	}
}

func TestWhenBothFailTheErrorTellsBothAndWhatCanBeDone(t *testing.T) {
	t.Parallel()
	later, sooner := failure(model.Unavailable, time.Hour), failure(model.Unavailable, time.Minute)
	broke, tooLong := failure(model.Exhausted, 0), failure(model.Overflow, 0)
	for _, test := range []struct{ first, second, want *model.Error }{
		{later, broke, later},
		{broke, later, later},
		{later, sooner, sooner},
		{sooner, later, sooner},
		{later, tooLong, tooLong},
		{broke, failure(model.Rejected, 0), broke},
	} {
		_, _, err := generate(t.Context(), model.WithFallback(&scripted{errors: []error{test.first}}, &scripted{errors: []error{test.second}}))

		want := *test.want
		want.Message = test.first.Message + "; the fallback model failed too: " + test.second.Message
		require.Equal(t, &want, err)
	}
}
