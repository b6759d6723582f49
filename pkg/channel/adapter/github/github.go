// Package github is the channel for GitHub and GitHub Enterprise Server, as an App or with a user's token.
package github

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

var asApp, withToken = adapter.Choice{Field: "account", Value: "app"}, adapter.Choice{Field: "account", Value: "token"}

// Kind is GitHub.
var Kind = adapter.Kind{
	Name: "github",
	Fields: []adapter.Field{
		{Name: asApp.Field, Default: asApp.Value, Choices: []string{asApp.Value, withToken.Value}},
		forge.Reviews,
		{Name: "appId", Required: true, When: asApp},
		{Name: "installationId", Required: true, When: asApp},
		{Name: "privateKey", Secret: true, Required: true, Multiline: true, When: asApp},
		{Name: "token", Secret: true, Required: true, When: withToken},
		forge.HookSecret(adapter.Choice{}),
		adapter.BaseURL("https://api.github.com"),
	},
	Address: address, Open: open, Members: true, Public: true,
}

type github struct {
	forge.Self
	api     wire.API
	secret  []byte
	reviews bool
	// installation is zero with a user's token.
	installation int64
}

// address takes an Enterprise Server's own for that of its API.
func address(settings adapter.Settings) (string, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return "", err
	}
	switch at, err := url.Parse(base); {
	case err != nil:
		return "", err
	case strings.EqualFold(at.Host, "github.com"):
		return "", fault.New(fault.Invalid, "invalid_field", "leave baseUrl empty for github.com")
	case at.Path == "" && !strings.HasPrefix(strings.ToLower(at.Host), "api."):
		return base + "/api/v3", nil
	}
	return base, nil
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := address(settings)
	if err != nil {
		return nil, err
	}
	g := &github{reviews: forge.WantsReviews(settings), api: wire.API{
		Client: client, Name: "GitHub", Base: base, Judge: judge,
		Header: http.Header{"Accept": {"application/vnd.github+json"}, "X-Github-Api-Version": {"2022-11-28"}},
	}}
	if g.secret, err = forge.Secret(settings); err != nil {
		return nil, err
	}
	if settings[asApp.Field] == asApp.Value {
		return g, g.becomeApp(settings)
	}
	g.api.Token = wire.Fixed(settings["token"])
	g.Self = forge.NewSelf(func(ctx context.Context) (forge.Account, error) {
		var self user
		err := g.api.Call(ctx, http.MethodGet, "/user", nil, &self)
		return forge.Account{ID: self.sender().ID, Name: self.Login}, err
	})
	return g, nil
}

// judge tells a limit on the rate from the other refusals that have its statuses.
func judge(response *wire.Response) error {
	failure := response.Fault(fault.Busy, "")
	spent := response.Header.Get("X-Ratelimit-Remaining") == "0"
	says := func(words string) bool { return bytes.Contains(response.Body, []byte(words)) }
	switch status := response.Status; {
	case status == http.StatusTooManyRequests:
	case status == http.StatusForbidden && (spent || failure.RetryAfter > 0 || says("rate limit")):
	case (status == http.StatusForbidden || status == http.StatusUnprocessableEntity) && says("submitted too quickly"):
	default:
		return forge.Judge(response)
	}
	failure.Message += "; its rate limit has been reached"
	switch reset, err := strconv.ParseInt(response.Header.Get("X-Ratelimit-Reset"), 10, 64); {
	case failure.RetryAfter > 0:
	case spent && err == nil:
		failure.RetryAfter = time.Until(time.Unix(reset, 0))
	default:
		failure.RetryAfter = time.Minute // The least that GitHub asks for when it names no time.
	}
	return failure
}

func (g *github) Test(ctx context.Context) error {
	path := "/user"
	if g.installation != 0 {
		path = "/installation/repositories?per_page=1"
	}
	// Asking for JSON fails a baseUrl that leads to some page.
	return g.api.Call(ctx, http.MethodGet, path, nil, &struct{}{})
}

// Limits has no files, since GitHub's REST API neither takes nor gives a comment's.
func (*github) Limits() adapter.Limits { return forge.Limits(0) }
