package main

import (
	"crypto/tls"
	"errors"
	"net/http"
	"time"

	"warren/pkg/egress"
	"warren/services/gateway"
)

type oidcFlags struct {
	OIDCIssuer        string        `name:"oidc-issuer" group:"Single sign-on" placeholder:"URL" help:"The OpenID provider. Its redirect URI for Warren is the public URL and /sso."`
	OIDCClientID      string        `name:"oidc-client-id" group:"Single sign-on" placeholder:"ID" help:"Warren's client at the provider."`
	OIDCClientSecret  string        `name:"oidc-client-secret" group:"Single sign-on" placeholder:"SECRET" help:"The client's secret, if it has one."`
	OIDCAdmit         []string      `name:"oidc-admit" group:"Single sign-on" placeholder:"WHO" help:"Who may sign in: groups, @domain for verified e-mail addresses, or * for all whom the provider knows."`
	OIDCAdminGroup    string        `name:"oidc-admin-group" group:"Single sign-on" placeholder:"GROUP" help:"Its members are admins, and others who use single sign-on are not. Without it, roles are set in the console."`
	OIDCGroupsClaim   string        `name:"oidc-groups-claim" group:"Single sign-on" default:"groups" help:"The claim that lists groups, or a dotted path to it."`
	OIDCScopes        []string      `name:"oidc-scopes" group:"Single sign-on" default:"profile,email" help:"Scopes to ask for, besides openid."`
	OIDCName          string        `name:"oidc-name" group:"Single sign-on" default:"SSO" help:"What the sign-in button calls the provider."`
	OIDCLoginLifetime time.Duration `name:"oidc-login-lifetime" group:"Single sign-on" default:"24h" help:"How long a login lasts before the provider is asked again."`
}

func (f oidcFlags) checkOIDC() error {
	switch {
	case f.OIDCIssuer == "" && f.OIDCClientID == "":
		return nil
	case f.OIDCClientID == "":
		return errors.New("--oidc-client-id: is required with --oidc-issuer")
	case len(f.OIDCAdmit) == 0:
		return errors.New("--oidc-admit: is required, since some providers know everyone in the world; give groups, @domain or *")
	case f.OIDCLoginLifetime < time.Minute:
		return errors.New("--oidc-login-lifetime: must be at least 1m")
	case f.OIDCName == "":
		return errors.New("--oidc-name: can't be empty")
	}
	_, err := parseURL(f.OIDCIssuer, "https", "http")
	return flagged("oidc-issuer", err)
}

// sso returns nil unless there is an issuer.
func (f oidcFlags) sso(trust *tls.Config) *gateway.SSO {
	if f.OIDCIssuer == "" {
		return nil
	}
	return &gateway.SSO{Name: f.OIDCName, LoginLifetime: f.OIDCLoginLifetime, OIDC: gateway.OIDC{
		Issuer: f.OIDCIssuer, ClientID: f.OIDCClientID, ClientSecret: f.OIDCClientSecret, Scopes: f.OIDCScopes,
		GroupsClaim: f.OIDCGroupsClaim, AdminGroup: f.OIDCAdminGroup, Admit: f.OIDCAdmit, Client: &http.Client{Transport: egress.Transport(trust)},
	}}
}
