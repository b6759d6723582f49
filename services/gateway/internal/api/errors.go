package api

import (
	"context"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warren/pkg/fault"
	"warren/pkg/rpc"
	"warren/services/gateway/internal/openai"
)

func (b *Backend) answerError(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() != nil {
		err = context.Canceled // Whatever a driver made of it.
	}
	b.logFailure(r, WriteError(w, r, err), err)
}

func (b *Backend) logFailure(r *http.Request, httpStatus int, err error) {
	switch httpStatus {
	case http.StatusInternalServerError:
		b.Log.ErrorContext(r.Context(), "request failed", "method", r.Method, "error", err)
	case http.StatusServiceUnavailable:
		b.Log.WarnContext(r.Context(), "request failed", "method", r.Method, "error", err)
	}
}

// WriteError answers with an error, and returns the status that it chose.
func WriteError(w http.ResponseWriter, r *http.Request, err error) int {
	if SpeaksOpenAI(r) {
		refusal := openai.ErrorOf(err)
		explainStatus(w, refusal.Status, err)
		refusal.Write(w)
		return refusal.Status
	}
	status, httpStatus := rpc.Status(err)
	explainStatus(w, httpStatus, err)
	answer(w, httpStatus, status.Proto())
	return httpStatus
}

// explainStatus sets the header that goes with a status.
func explainStatus(w http.ResponseWriter, httpStatus int, err error) {
	switch httpStatus {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", retryAfter(err))
	}
}

// retryAfter is in whole seconds, rounded up.
func retryAfter(err error) string {
	wait := 5 * time.Second
	if known, ok := fault.As(err); ok && known.RetryAfter > 0 {
		wait = known.RetryAfter
	}
	return strconv.Itoa(int(math.Ceil(wait.Seconds())))
}

// decoderName means nothing to someone who sent JSON. The library varies the space after it.
var decoderName = regexp.MustCompile(`^proto:\p{Zs}`)

func invalidRequest(why string) error {
	return fault.New(fault.Invalid, "invalid_request", "%.300s", decoderName.ReplaceAllString(why, "JSON "))
}

func answer(w http.ResponseWriter, httpStatus int, message proto.Message) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(httpStatus)
	_ = wire.NewEncoder(w).Encode(message) // It fails only if the caller has gone.
}

func (b *Backend) answerRPCError(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, err error) {
	// Generated code reports a request that it can't decode this way.
	if decoding, ok := status.FromError(err); ok && decoding.Code() == codes.InvalidArgument {
		err = invalidRequest(decoding.Message())
	}
	b.answerError(w, r, err)
}

func answerRoutingError(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, httpStatus int) {
	status, _ := rpc.Status(fault.New(fault.NotFound, "no_route", "the API has no %.20s %.200q", r.Method, r.URL.Path))
	answer(w, httpStatus, status.Proto())
}
