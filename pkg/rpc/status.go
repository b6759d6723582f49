// Package rpc is what every Warren service shares about calls: how an error
// becomes a status, and how one service proves to another whom it acts for.
package rpc

import (
	"context"
	"errors"
	"net/http"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"warren/pkg/fault"
)

const errorDomain = "warren"

var statusOf = map[fault.Kind]struct {
	code codes.Code
	http int
}{
	fault.Invalid:         {codes.InvalidArgument, http.StatusBadRequest},
	fault.Unauthenticated: {codes.Unauthenticated, http.StatusUnauthorized},
	fault.Forbidden:       {codes.PermissionDenied, http.StatusForbidden},
	fault.NotFound:        {codes.NotFound, http.StatusNotFound},
	fault.Conflict:        {codes.Aborted, http.StatusConflict},
	fault.Stale:           {codes.FailedPrecondition, http.StatusPreconditionFailed},
	fault.TooLarge:        {codes.OutOfRange, http.StatusRequestEntityTooLarge},
	fault.Busy:            {codes.ResourceExhausted, http.StatusTooManyRequests},
	fault.Unavailable:     {codes.Unavailable, http.StatusServiceUnavailable},
}

// statusClientClosedRequest is what proxies log for a caller who hung up.
const statusClientClosedRequest = 499

// Status is the one place where an error becomes an answer. Only a fault's
// message is shown. Whoever gets a code of Internal logs the error.
func Status(err error) (answer *status.Status, httpStatus int) {
	if errors.Is(err, context.Canceled) {
		return withReason(codes.Canceled, "cancelled", "the request was cancelled", nil), statusClientClosedRequest
	}
	known, ok := fault.As(err)
	if !ok {
		return withReason(codes.Internal, "internal", "Warren failed; its log has the cause", nil), http.StatusInternalServerError
	}
	return withReason(statusOf[known.Kind].code, known.Reason, known.Message, known.Metadata), statusOf[known.Kind].http
}

func withReason(code codes.Code, reason, message string, metadata map[string]string) *status.Status {
	answer := status.New(code, message)
	detailed, err := answer.WithDetails(&errdetails.ErrorInfo{Domain: errorDomain, Reason: reason, Metadata: metadata})
	if err != nil {
		return answer
	}
	return detailed
}

// Fault turns another service's answer back into the fault that it was, and no
// answer into an outage. Any other error is returned as it is.
func Fault(err error) error {
	answer := status.Convert(err)
	if answer.Code() == codes.Unavailable && len(answer.Details()) == 0 {
		return fault.Outage("the service that does this", err)
	}
	// Warren's own refusals have details, so this one is gRPC's, of a message that is too large.
	if answer.Code() == codes.ResourceExhausted && len(answer.Details()) == 0 {
		return fault.New(fault.TooLarge, "request_too_large", "the request or its answer is too large to pass between Warren's services; shorten its longest field")
	}
	for _, detail := range answer.Details() {
		info, ok := detail.(*errdetails.ErrorInfo)
		for kind, mapped := range statusOf {
			if ok && info.GetDomain() == errorDomain && mapped.code == answer.Code() {
				return &fault.Error{Kind: kind, Reason: info.GetReason(), Message: answer.Message(), Metadata: info.GetMetadata()}
			}
		}
	}
	return err
}
