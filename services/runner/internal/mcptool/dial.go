package mcptool

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/version"
	"warren/services/runner/internal/mcpauth"
)

// mistakenTransport is how a server from before Streamable HTTP answers it.
var mistakenTransport = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}

// failure is an error, and how far its message had got.
type failure struct {
	error
	progress
}

func (f *failure) Unwrap() error { return f.error }

// dial opens a session, within the time that the server's config allows.
func (s *Source) dial(ctx context.Context, caller Caller, t mcpstate.Target, token string, c *connection) (*mcp.ClientSession, error) {
	ctx, cancel := context.WithTimeout(ctx, t.StartTime())
	defer cancel()
	// It offers servers nothing: no roots, no sampling and no questions for the user.
	client := mcp.NewClient(&mcp.Implementation{Name: "warren", Version: version.String()}, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { c.listed.Store(nil) },
	})
	if t.Transport == mcpconfig.Stdio {
		return s.launch(ctx, client, caller, t, c)
	}
	connect := func(transport mcp.Transport) (*mcp.ClientSession, *failure) {
		ctx, delivery := track(ctx)
		session, err := client.Connect(ctx, transport, nil)
		if err != nil {
			return nil, &failure{err, delivery.soFar()}
		}
		return session, nil
	}
	c.wire.next, c.wire.host, c.wire.headers = s.transport, t.Host(), t.Filled.Headers
	c.wire.token.Store(token)
	address, web := t.Filled.Address(), &http.Client{Transport: &c.wire}
	// The stream on which a server may speak unasked would cost a socket, and block on servers that send it no headers.
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: address, HTTPClient: web, DisableStandaloneSSE: true, MaxRetries: 2, MaxEventSize: maxMessage}
	old := &mcp.SSEClientTransport{Endpoint: address, HTTPClient: web, MaxEventSize: maxMessage}
	if t.Transport == mcpconfig.SSE {
		transport = old
	}
	session, failed := connect(transport)
	if failed != nil && t.Transport == mcpconfig.Either && slices.Contains(mistakenTransport, failed.status) {
		session, failed = connect(old)
	}
	if failed != nil {
		return nil, failed
	}
	return session, nil
}

// explain words a failure for people and models. Libraries' errors quote the URL, which
// is of the definition and may have a key in it, so theirs are passed on only without that.
func explain(t mcpstate.Target, censor *strings.Replacer, err error) error {
	f, ok := errors.AsType[*failure](err)
	if !ok {
		return err
	}
	cause := errors.Join(f.error, f.failure)
	known, isKnown := errors.AsType[*fault.Error](cause)
	_, unresolved := errors.AsType[*net.DNSError](cause)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](cause)
	switch {
	case f.status == http.StatusUnauthorized && !t.HasCredential(), f.status == http.StatusForbidden && strings.Contains(strings.Join(f.challenge, ""), "insufficient_scope"):
		return mcpauth.ErrSignIn
	case f.status == http.StatusUnauthorized:
		return mcpstate.Failure("it refused the key (HTTP 401)")
	case isKnown:
		return mcpstate.Failure("%s", censor.Replace(known.Message))
	case errors.Is(cause, context.DeadlineExceeded):
		return mcpstate.Failure("it did not answer in time")
	case unresolved:
		return mcpstate.Failure("its host name was not found")
	case untrusted:
		return mcpstate.Failure("its certificate is not one that Warren trusts")
	case errors.Is(cause, syscall.ECONNREFUSED):
		return mcpstate.Failure("nothing is listening at %s", t.Host())
	}
	// The SDK keeps only the words of this error.
	if strings.Contains(cause.Error(), new(http.MaxBytesError).Error()) {
		return mcpstate.Failure("its answer has over %d MiB", maxMessage>>20)
	}
	if answer := serverError(f.error); answer != nil {
		return mcpstate.Failure("it answered: %.2000s", censor.Replace(answer.Message))
	}
	if f.status >= http.StatusMultipleChoices {
		return mcpstate.Failure("it answered HTTP %d %s", f.status, http.StatusText(f.status))
	}
	if request, ok := errors.AsType[*url.Error](cause); ok {
		return mcpstate.Failure("it can't be reached: %.300s", censor.Replace(request.Err.Error()))
	}
	if t.Transport == mcpconfig.Stdio {
		return mcpstate.Failure("the program does not answer as an MCP server: %.2000s", censor.Replace(f.Error()))
	}
	return mcpstate.Failure("it does not answer as an MCP server")
}
