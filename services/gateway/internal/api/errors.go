package api

import (
	"context"
	"net/http"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warren/pkg/fault"
	"warren/pkg/rpc"
)

func (b *Backend) answerError(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() != nil {
		err = context.Canceled // Whatever a driver made of it.
	}
	answer, httpStatus := rpc.Status(err)
	switch httpStatus {
	case http.StatusInternalServerError:
		b.Log.ErrorContext(r.Context(), "request failed", "method", r.Method, "error", err)
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusServiceUnavailable:
		b.Log.WarnContext(r.Context(), "request failed", "method", r.Method, "error", err)
		fallthrough
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "5")
	}
	b.answer(w, httpStatus, answer.Proto())
}

func (b *Backend) answer(w http.ResponseWriter, httpStatus int, message proto.Message) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(httpStatus)
	if err := wire.NewEncoder(w).Encode(message); err != nil {
		b.Log.Debug("answer not delivered", "error", err)
	}
}

func (b *Backend) answerRPCError(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, err error) {
	// Generated code reports a request that it can't decode this way.
	if decoding, ok := status.FromError(err); ok && decoding.Code() == codes.InvalidArgument {
		err = fault.New(fault.Invalid, "invalid_request", "%.300s", decoding.Message())
	}
	b.answerError(w, r, err)
}

func (b *Backend) answerRoutingError(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, httpStatus int) {
	answer, _ := rpc.Status(fault.New(fault.NotFound, "no_route", "the API has no %.20s %.200q", r.Method, r.URL.Path))
	b.answer(w, httpStatus, answer.Proto())
}
