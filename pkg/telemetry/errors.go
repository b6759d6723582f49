package telemetry

import (
	"context"
	"errors"
	"fmt"
	"net/url"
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
	text := err.Error()
	replace := func(part, with string) {
		if part != "" {
			text = strings.ReplaceAll(text, part, with)
		}
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		replace(failure.Message, fmt.Sprintf("%s (HTTP status %d)", ErrorType(failure), failure.Status))
	}
	if refusal, ok := fault.As(err); ok && refusal.Reason != outage {
		replace(refusal.Message, refusal.Reason)
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		host := "…"
		if address, err := url.Parse(request.URL); err == nil {
			host = address.Host
		}
		replace(fmt.Sprintf("%q", request.URL), host)
	}
	return text
}
