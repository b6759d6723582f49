package api

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"strings"

	"warren/pkg/access"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/services/gateway/internal/account"
)

// authPrefix is where the calls are that need no access token, and the only ones that get the cookies.
const authPrefix = "/api/v1/auth/"

var (
	filePath = regexp.MustCompile(`^/api/v1/agents/[^/]+/files/`)
	zipPath  = regexp.MustCompile(`^/api/v1/(agents/([^/]+/)?import|agents/[^/]+/draft/files|skill-packages/zip)$`)
	chatPath = regexp.MustCompile(`^/api/v1/(conversations/|runs/|approvals/|agents/[^/]+/conversations$)`)
)

// exchange gives generated handlers the HTTP request that they are answering.
type exchange struct {
	w        http.ResponseWriter
	r        *http.Request
	identity account.Identity
	// leaveRoom is nil unless the body is large.
	leaveRoom func()
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange {
	return ctx.Value(exchangeKey{}).(*exchange)
}

// admit is what every request passes first: who is calling, from where, and how much they may send.
func (b *Backend) admit(next http.Handler) (http.Handler, error) {
	sameOrigin := http.NewCrossOriginProtection()
	if err := sameOrigin.AddTrustedOrigin(b.PublicURL.Scheme + "://" + b.PublicURL.Host); err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		current := &exchange{w: w, r: r}
		defer current.doneWithBody()
		// Until the caller is known, their queries wait with others from the same place.
		address := clientAddress(r, b.TrustedProxies)
		ctx := context.WithValue(store.OnBehalfOf(r.Context(), address), exchangeKey{}, current)
		var err error
		if !strings.HasPrefix(r.URL.Path, authPrefix) {
			current.identity, err = b.Accounts.Authenticate(ctx, bearerToken(r))
			err = cmp.Or(err, current.identity.Scope.Allows(scopeOf(r, current.identity.Actor.TokenID)))
		} else if sameOrigin.Check(r) != nil {
			err = fault.New(fault.Forbidden, "cross_origin", "another site may not sign in or out of Warren; behind a proxy, set --public-url")
		}
		actor := current.identity.Actor
		actor.Address = address
		if err = cmp.Or(b.countRequest(ctx, actor), err); err == nil {
			err = b.limitBody(ctx, current)
		}
		if err != nil {
			b.answerError(w, r, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(access.WithActor(ctx, actor)))
	}), nil
}

// stillAdmitted refuses a caller who has lost what they came in with.
func (b *Backend) stillAdmitted(ctx context.Context, current *exchange) error {
	if current.identity == (account.Identity{}) {
		return nil
	}
	return b.Accounts.Confirm(ctx, current.identity)
}

// scopeOf is the least that an API token needs. What is for admins also needs their proof.
func scopeOf(r *http.Request, tokenID string) account.Scope {
	switch {
	case r.Method == http.MethodGet, r.Method == http.MethodDelete && r.URL.Path == "/api/v1/users/me/tokens/"+tokenID:
		return account.ScopeRead
	case r.Method != http.MethodDelete && chatPath.MatchString(r.URL.Path), SpeaksOpenAI(r):
		return account.ScopeChat
	}
	return account.ScopeWrite
}

func (b *Backend) countRequest(ctx context.Context, actor access.Actor) error {
	if b.RequestsPerMinute == 0 {
		return nil
	}
	if wait := counter.PerMinute(ctx, b.Counter, "requests:"+cmp.Or(actor.ID, actor.Address), b.RequestsPerMinute); wait > 0 {
		return fault.Throttled(wait, "rate_limited", "the limit is %d requests a minute; try again shortly", b.RequestsPerMinute)
	}
	return nil
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}
