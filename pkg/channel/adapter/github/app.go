package github

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// GitHub takes a JWT that ends within 10 minutes by its own clock, which may differ from ours by drift.
const drift, jwtLifetime, tokenLifetime = time.Minute, 9 * time.Minute, time.Hour

// becomeApp has calls made as one installation of an App.
func (g *github) becomeApp(settings adapter.Settings) error {
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(settings["privateKey"]))
	if err != nil {
		return fault.Field("privateKey", "miscopied", "privateKey must be the whole of the App's .pem file, from its BEGIN line to its END line")
	}
	if g.installation, err = strconv.ParseInt(settings["installationId"], 10, 64); err != nil || g.installation < 1 {
		return fault.Field("installationId", "miscopied", "installationId must be the number that ends the address of the installation's page")
	}
	app := g.api
	app.Token = wire.NewCache(func(context.Context) (string, time.Duration, error) {
		now := time.Now()
		signed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
			Issuer: settings["appId"], IssuedAt: jwt.NewNumericDate(now.Add(-drift)), ExpiresAt: jwt.NewNumericDate(now.Add(jwtLifetime)),
		}).SignedString(key)
		return signed, jwtLifetime, err
	})
	g.api.Token = wire.NewCache(func(ctx context.Context) (string, time.Duration, error) {
		var issued struct{ Token string }
		err := app.Call(ctx, http.MethodPost, fmt.Sprintf("/app/installations/%d/access_tokens", g.installation), nil, &issued)
		if forge.IsMissing(err) {
			err = fault.New(fault.Busy, "not_taken", "GitHub knows no such installation of the App; check appId and installationId")
		}
		return issued.Token, tokenLifetime, err
	})
	g.Self = forge.NewSelf(func(ctx context.Context) (forge.Account, error) {
		var self struct{ Slug string }
		err := app.Call(ctx, http.MethodGet, "/app", nil, &self)
		return forge.Account{Name: self.Slug + forge.AppSuffix}, err
	})
	return nil
}
