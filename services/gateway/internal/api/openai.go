package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/telemetry"
	"warren/services/gateway/internal/completion"
	"warren/services/gateway/internal/openai"
)

// SpeaksOpenAI reports whether a request is for the API that follows OpenAI's, errors included.
func SpeaksOpenAI(r *http.Request) bool {
	return r.URL.Path == "/v1" || strings.HasPrefix(r.URL.Path, "/v1/") || slices.Contains(strayPaths, r.URL.Path)
}

// strayPaths are where a client with the wrong base URL ends up. It is told the right one, in errors that it can show.
var strayPaths = []string{"/chat/completions", "/api/chat/completions", "/api/v1/chat/completions"}

// withOpenAI lets a page of any origin call /v1. No cookie counts there, so a page can do only what its token can.
func withOpenAI(own, compatible http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !SpeaksOpenAI(r) {
			own.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method != http.MethodOptions {
			w.Header().Set("Access-Control-Expose-Headers", "Retry-After, X-Should-Retry")
			compatible.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, *") // The wildcard does not cover the first.
		w.Header().Set("Access-Control-Max-Age", "7200")
		w.WriteHeader(http.StatusNoContent)
	})
}

func (b *Backend) serveOpenAI(w http.ResponseWriter, r *http.Request) {
	var err error
	switch model, named := strings.CutPrefix(r.URL.Path, "/v1/models/"); {
	case r.Method == http.MethodPost && r.URL.Path == "/v1/chat/completions":
		telemetry.SetRoute(w, "/v1/chat/completions")
		err = b.complete(w, r)
	case r.Method == http.MethodGet && r.URL.Path == "/v1/models":
		telemetry.SetRoute(w, "/v1/models")
		err = b.listAgentsAsModels(w, r)
	case r.Method == http.MethodGet && named:
		telemetry.SetRoute(w, "/v1/models/{model}")
		err = b.getAgentAsModel(w, r, model)
	default:
		err = fault.New(fault.NotFound, "no_route", "Warren has no %.20s %.200q; of OpenAI's API it has GET /v1/models and POST /v1/chat/completions", r.Method, r.URL.Path)
	}
	if err != nil {
		b.answerError(w, r, err)
	}
}

func (b *Backend) listAgentsAsModels(w http.ResponseWriter, r *http.Request) error {
	models, err := b.Completions.Models(r.Context())
	if err == nil {
		openai.WriteModels(w, models)
	}
	return err
}

func (b *Backend) getAgentAsModel(w http.ResponseWriter, r *http.Request, called string) error {
	model, err := b.Completions.Model(r.Context(), called)
	if err == nil {
		openai.WriteModel(w, model)
	}
	return err
}

func (b *Backend) complete(w http.ResponseWriter, r *http.Request) error {
	request, err := openai.ReadRequest(r)
	if err != nil {
		return err
	}
	begun, err := b.Completions.Begin(r.Context(), request.Request)
	if err != nil {
		return err
	}
	// The history is stored, and the run may take hours.
	request.Turns, request.Instructions = nil, ""
	exchangeOf(r.Context()).doneWithBody()
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	defer context.AfterFunc(b.Streams, func() { cancel(completion.ErrStopping) })()
	reply := openai.NewReply(w, request, begun.RunID)
	client := completion.Client{
		CredentialID: exchangeOf(ctx).identity.CredentialID(),
		Permitted:    func(ctx context.Context) error { return b.stillAdmitted(ctx, exchangeOf(ctx)) },
	}
	if request.Stream {
		client.Stream = reply.Stream
	}
	answer, err := begun.Answer(ctx, client)
	if err == nil {
		reply.Finish(answer)
	} else if refusal := openai.ErrorOf(err); reply.Break(refusal) {
		if r.Context().Err() == nil {
			b.logFailure(r, refusal.Status, err)
		}
		return nil
	}
	return err
}
