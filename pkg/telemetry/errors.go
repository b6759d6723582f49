package telemetry

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/model"
)

// outage is the reason of a [fault.Outage], whose message is all Warren's own. Any other may quote a request.
const outage = "unavailable"

// Named is an error that is no fault, and is its own [ErrorType].
type Named string

func (n Named) Error() string { return string(n) }

// ErrorType is a word from Warren's own source for an error, whose text may quote anything.
func ErrorType(err error) string {
	if named, ok := errors.AsType[Named](err); ok {
		return string(named)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return "model_" + string(failure.Kind)
	}
	if known, ok := fault.As(err); ok {
		return known.Reason
	}
	if errors.Is(err, context.Canceled) {
		return "cancelled"
	}
	return "internal"
}

// Unquoted is the text of an error without the parts that may quote people: a provider's
// words, a refusal that was written for whoever caused it, and all of a URL but its host.
func Unquoted(err error) string {
	return unquote(err.Error(), err)
}

// unquote visits all that err wraps or joins, where errors.As would stop at the first of a type.
func unquote(text string, err error) string {
	if part, with := quotation(err); part != "" {
		text = strings.ReplaceAll(text, part, with)
	}
	switch wrapper := err.(type) { //nolint:errorlint // This is the unwrapping.
	case interface{ Unwrap() error }:
		text = unquote(text, wrapper.Unwrap())
	case interface{ Unwrap() []error }:
		for _, joined := range wrapper.Unwrap() {
			text = unquote(text, joined)
		}
	}
	return text
}

func quotation(err error) (part, standIn string) {
	switch err := err.(type) { //nolint:errorlint // The caller unwraps.
	case *model.Error:
		return err.Message, fmt.Sprintf("%s (HTTP status %d)", ErrorType(err), err.Status)
	case *fault.Error:
		if err.Reason != outage {
			return err.Message, err.Reason
		}
	case *url.Error:
		host := "…"
		if address, err := url.Parse(err.URL); err == nil {
			host = address.Host
		}
		return strconv.Quote(err.URL), host
	}
	return "", ""
}
