package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"warren/pkg/client"
	"warren/services/terminal/internal/localfile"
	"warren/services/terminal/internal/screen"
)

// The exit codes, which scripts rely on.
const (
	exitFailed        = 1
	exitCancelled     = 2
	exitNeedsApproval = 3
	exitSignIn        = 4
	// exitUsage is what kong exits with, and the last two are as in timeout(1) and shells.
	exitUsage       = 80
	exitTimedOut    = 124
	exitInterrupted = 130
)

// exitError is a failure with a code of its own.
type exitError struct {
	code int
	error
}

func (e exitError) Unwrap() error { return e.error }

func failure(code int, format string, args ...any) error {
	return exitError{code, fmt.Errorf(format, args...)}
}

// Report prints what went wrong with a command, if anything, and returns the code to exit with.
func Report(ctx context.Context, err error) int {
	if err == nil {
		return 0
	}
	code := exitFailed
	switch coded, ok := errors.AsType[exitError](err); {
	case ok:
		code = coded.code
	case ctx.Err() != nil, errors.Is(err, screen.ErrInterrupted):
		code, err = exitInterrupted, screen.ErrInterrupted
	case client.Status(err) == http.StatusUnauthorized, client.Reason(err) == "token_scope":
		code, err = exitSignIn, fmt.Errorf("%w; run `warren login`, or give another --token", err)
	case errors.As(err, new(localfile.UnusableError)):
		code = exitUsage
	}
	tell("warren: %s", err)
	return code
}
