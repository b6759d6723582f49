package openai

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/rpc"
	"warren/services/gateway/internal/completion"
)

// Error is an error in OpenAI's shape.
type Error struct {
	Status  int     `json:"-"`
	Message string  `json:"message"`
	Type    string  `json:"type"`
	Param   *string `json:"param"`
	Code    string  `json:"code"`
	// final tells OpenAI's clients not to retry, as they would for its status.
	final bool
}

func (e *Error) Error() string { return e.Message }

func invalid(param, format string, args ...any) error {
	return &Error{Status: http.StatusBadRequest, Code: "invalid_value", Param: &param, Message: param + " " + fmt.Sprintf(format, args...)}
}

func unsupported(param, why string) error {
	return &Error{Status: http.StatusBadRequest, Code: "unsupported_parameter", Param: &param, Message: param + " is not supported as it was sent: " + why}
}

// failureStatus is by the reason that a run failed for. Any other is a limit that the run met.
var failureStatus = map[string]int{
	"model_overflow": http.StatusBadRequest, "model_rejected": http.StatusBadRequest, "model_not_allowed": http.StatusForbidden,
	"run_cancelled": http.StatusConflict, "budget_exceeded": http.StatusTooManyRequests, "internal": http.StatusInternalServerError,
	"model_unavailable": http.StatusBadGateway, "model_unauthorized": http.StatusBadGateway, "model_exhausted": http.StatusBadGateway,
	"no_model": http.StatusServiceUnavailable, "storage_unavailable": http.StatusServiceUnavailable,
}

// theirCodes has OpenAI's names for the reasons that clients branch on.
var theirCodes = map[string]string{
	"model_overflow": "context_length_exceeded", "budget_exceeded": "insufficient_quota", "rate_limited": "rate_limit_exceeded", "no_route": "unknown_url",
}

// ErrorOf converts any error. Like [rpc.Status], it shows only what is meant to be read.
func ErrorOf(err error) Error {
	var e Error
	if own, ok := errors.AsType[*Error](err); ok {
		e = *own
	} else if failure, ok := errors.AsType[*journal.Failure](err); ok {
		// Warren has made its own retries by now.
		e = Error{Status: cmp.Or(failureStatus[failure.Reason], http.StatusUnprocessableEntity), Code: failure.Reason, Message: failure.Message, final: true}
	} else {
		status, httpStatus := rpc.Status(err)
		e = Error{Status: httpStatus, Code: "internal", Message: status.Message(), final: errors.Is(err, completion.ErrMayRepeat)}
		if known, ok := fault.As(err); ok {
			e.Code = known.Reason
		}
	}
	switch e.Code = cmp.Or(theirCodes[e.Code], e.Code); {
	case e.Status == http.StatusUnauthorized:
		e.Type, e.Code, e.Message = "invalid_request_error", "invalid_api_key", "the key must be a Warren API token that has not expired or been revoked"
	case e.Code == "insufficient_quota":
		e.Type = e.Code
	case e.Status == http.StatusTooManyRequests:
		e.Type = "rate_limit_error"
	case e.Status >= http.StatusInternalServerError:
		e.Type = "server_error"
	default:
		e.Type = "invalid_request_error"
	}
	return e
}

// Write answers with the error.
func (e Error) Write(w http.ResponseWriter) {
	if e.final {
		w.Header().Set("X-Should-Retry", "false")
	}
	writeJSON(w, e.Status, object{"error": e})
}
