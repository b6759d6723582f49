// Package gitlab is the channel for GitLab, hosted or self-managed.
package gitlab

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	maxFileSize = 10 << 20
	// A signing token is keyPrefix and then, in base64, at least the 24 bytes that Standard Webhooks asks for.
	keyPrefix, minKeyLength = "whsec_", 32
)

var bySecret, bySignature = adapter.Choice{Field: "proof", Value: "secret"}, adapter.Choice{Field: "proof", Value: "signature"}

// Kind is GitLab.
var Kind = adapter.Kind{
	Name: "gitlab",
	Fields: []adapter.Field{
		{Name: "token", Secret: true, Required: true},
		forge.Reviews,
		{Name: bySecret.Field, Default: bySecret.Value, Choices: []string{bySecret.Value, bySignature.Value}},
		forge.HookSecret(bySecret),
		{Name: "signingToken", Secret: true, Required: true, When: bySignature},
		adapter.BaseURL("https://gitlab.com"),
	},
	Address: adapter.Base, Open: open, Members: true, Public: true, OwnsSlash: true,
}

type gitlab struct {
	self    forge.Self
	api     wire.API
	verify  verifier
	reviews bool
}

type verifier func(header http.Header, body []byte) error

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return nil, err
	}
	g := &gitlab{reviews: forge.WantsReviews(settings), api: wire.API{
		Client: client, Name: "GitLab", Base: strings.TrimSuffix(base, "/api/v4") + "/api/v4", Token: wire.Fixed(settings["token"]), Judge: forge.Judge,
		Authorize: func(request *http.Request, token string) { request.Header.Set("Private-Token", token) },
	}}
	g.self = forge.NewSelf(g.account)
	if settings[bySignature.Field] == bySignature.Value {
		g.verify, err = signatureCheck(settings["signingToken"])
	} else {
		g.verify, err = secretCheck(settings)
	}
	return g, err
}

func secretCheck(settings adapter.Settings) (verifier, error) {
	secret, err := forge.Secret(settings)
	want := sha256.Sum256(secret)
	return func(header http.Header, _ []byte) error {
		if got := sha256.Sum256([]byte(header.Get("X-Gitlab-Token"))); subtle.ConstantTimeCompare(got[:], want[:]) == 0 {
			return fault.New(fault.Unauthenticated, "bad_signature", "X-Gitlab-Token is not the channel's secret; check the webhook's secret token")
		}
		return nil
	}, err
}

func signatureCheck(token string) (verifier, error) {
	signer, err := standardwebhooks.NewWebhook(token)
	if key, prefixed := strings.CutPrefix(token, keyPrefix); err != nil || !prefixed || len(key) < minKeyLength {
		return nil, fault.Field("signingToken", "miscopied", "signingToken must be the whole of the webhook's signing token, which starts with %s", keyPrefix)
	}
	return func(header http.Header, body []byte) error {
		switch err := signer.Verify(body, header); {
		case errors.Is(err, standardwebhooks.ErrMessageTooOld), errors.Is(err, standardwebhooks.ErrMessageTooNew):
			return fault.New(fault.Unauthenticated, "stale_signature", "webhook-timestamp must be within 5 minutes of now")
		case err != nil:
			return fault.New(fault.Unauthenticated, "bad_signature", "webhook-signature does not match; check the webhook's signing token")
		}
		return nil
	}, nil
}

func (g *gitlab) account(ctx context.Context) (forge.Account, error) {
	var self user
	err := g.api.Call(ctx, http.MethodGet, "/user", nil, &self)
	return forge.Account{ID: self.sender().ID, Name: self.Username}, err
}

func (g *gitlab) Test(ctx context.Context) error {
	_, err := g.account(ctx)
	return err
}

func (*gitlab) Limits() adapter.Limits { return forge.Limits(maxFileSize) }
