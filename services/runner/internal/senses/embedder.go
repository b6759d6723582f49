package senses

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"warren/pkg/id"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/permission"
	"warren/pkg/search"
	"warren/pkg/telemetry"
	"warren/pkg/telemetry/genai"
	"warren/pkg/usage"
)

const (
	// QueryPatience is how long a search waits for its query's vector.
	QueryPatience = 3 * time.Second
	// callTime leaves a local server time to load the model.
	callTime = 2 * time.Minute
)

// unrelated is five questions, and then five statements that answer none of them.
//
//go:embed unrelated.txt
var unrelated string

// ErrRefused is a text that the model will never take.
var ErrRefused = errors.New("the embedding model refused a text")

// Embedder is the embedding model.
type Embedder struct {
	caller
	state *embeddingState
}

// Scale is what a model's vectors are like.
type Scale struct {
	// Model is the same wherever vectors can be compared. A key plays no part in it.
	Model      string
	Dimensions int
	// Batch is the most texts for one call.
	Batch int

	unrelated float32
}

// On returns the embedder for the files of a mount.
func (e Embedder) On(mount string) Embedder {
	e.mount = mount
	return e
}

// Known is [Embedder.Scale] if that needs no call, and otherwise the zero value.
func (e Embedder) Known() Scale {
	return *cmp.Or(e.state.scale.Load(), &Scale{})
}

// Scale finds out, once, how similar this model makes texts that have nothing in common.
func (e Embedder) Scale(ctx context.Context) (Scale, error) {
	if err := e.state.measuring.Acquire(ctx, 1); err != nil {
		return Scale{}, err
	}
	defer e.state.measuring.Release(1)
	if known := e.Known(); known.Model != "" {
		return known, nil
	}
	embedder, err := provider.NewEmbedder(e.config, e.source.Client)
	if err != nil {
		return Scale{}, err
	}
	vectors, err := e.Embed(ctx, Scale{}, strings.Split(strings.TrimSpace(unrelated), "\n"))
	if err != nil {
		return Scale{}, err
	}
	half := len(vectors) / 2
	scale := Scale{Model: digest(e.config.Address(), e.config.Model, len(vectors[0])), Dimensions: len(vectors[0]), Batch: embedder.Batch()}
	for _, question := range vectors[:half] {
		for _, statement := range vectors[half:] {
			scale.unrelated += question.Cosine(statement) / float32(half*half)
		}
	}
	const highest = 0.95 // Above this, rounding would pass for meaning.
	scale.unrelated = min(scale.unrelated, highest)
	e.state.scale.Store(&scale)
	return scale, nil
}

// Query may take longer than a search should wait. While it is overdue, other searches don't ask.
func (e Embedder) Query(ctx context.Context, text string) (search.Meaning, error) {
	overdue := make(chan struct{})
	timer := time.AfterFunc(QueryPatience, func() {
		e.state.overdue.Add(1)
		close(overdue)
	})
	defer func() {
		if !timer.Stop() {
			<-overdue
			e.state.overdue.Add(-1)
		}
	}()
	scale, err := e.Scale(ctx)
	if err != nil {
		return search.Meaning{}, err
	}
	vectors, err := e.Embed(ctx, scale, []string{text})
	if err != nil {
		return search.Meaning{}, err
	}
	return search.Meaning{Model: scale.Model, Vector: vectors[0], Unrelated: scale.unrelated}, nil
}

// Embed makes one call, and never tries again. Credentials in the texts are struck out first.
func (e Embedder) Embed(ctx context.Context, scale Scale, texts []string) ([]search.Vector, error) {
	if e.state.failing() {
		return nil, fmt.Errorf("the embedding model has just failed: %w", telemetry.Named("model_unavailable"))
	}
	if err := e.check(ctx); err != nil {
		return nil, err
	}
	texts = slices.Clone(texts)
	for i, text := range texts {
		// A passage may have a piece of a key without the label that would give it away.
		texts[i] = search.Encoded.ReplaceAllString(permission.Redact(text), permission.Mask)
	}
	values, used, err := e.call(ctx, texts)
	if err != nil {
		return nil, e.explain(ctx, scale, err)
	}
	e.state.succeeded()
	used = cmp.Or(used, model.Estimate(model.Question("", strings.Join(texts, " ")), 0))
	if err := usage.Record(ctx, e.source.Store.Write(), usage.Call{Payer: e.payer(), RunID: id.New(), ModelID: e.config.ID, Tokens: used, At: time.Now()}); err != nil {
		return nil, err
	}
	if scale.Model != "" && len(values[0]) != scale.Dimensions {
		e.state.scale.Store(nil)
		return nil, errors.New("the embedding model's vectors have changed in length")
	}
	vectors := make([]search.Vector, len(values))
	for i := range values {
		vectors[i] = search.NewVector(values[i])
	}
	return vectors, nil
}

func (e Embedder) call(ctx context.Context, texts []string) ([][]float32, model.Usage, error) {
	embedder, err := provider.NewEmbedder(e.config, e.source.Client)
	if err != nil {
		return nil, model.Usage{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, callTime, &model.Error{Kind: model.Unavailable})
	defer cancel()
	return genai.Embedder(e.config, embedder).Embed(ctx, texts)
}

// explain leaves out the provider's words, which may quote a text, since this is logged.
func (e Embedder) explain(ctx context.Context, scale Scale, err error) error {
	failure, ok := errors.AsType[*model.Error](err)
	switch {
	case !ok || ctx.Err() != nil:
		return err
	// A plain 500 is how some local servers refuse a text that is too long.
	case scale.Model != "" && (failure.Kind == model.Rejected || failure.Kind == model.Overflow || failure.Status == http.StatusInternalServerError && !failure.Down):
		return ErrRefused
	}
	e.state.failed()
	return fmt.Errorf("the embedding model failed: %w, HTTP status %d", telemetry.Named(telemetry.ErrorType(failure)), failure.Status)
}
