package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/logins"
)

type whoamiCommand struct {
	jsonFlag
	remote
}

func (c whoamiCommand) Run(ctx context.Context, api client.Client) error {
	me, token, err := identify(ctx, api)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(map[string]any{"url": api.URL, "user": asJSON{me}, "token": asJSON{token}})
	}
	return printFields("User", me.GetUsername(), "Server", api.URL, "Token", token.GetName(), "Scope", token.GetScope(), "Expires", when(token.GetExpiresAt()))
}

// logoutCommand has no --token, so that a variable which a script has set never gets that token revoked.
type logoutCommand struct {
	URL       string `placeholder:"URL" help:"Warren's address, instead of the one that you last signed in to."`
	KeepToken bool   `help:"Only forget the token, if it is used elsewhere too or the server is gone."`
	caFlag
}

func (c logoutCommand) Run(ctx context.Context, trust Trust) error {
	saved, err := logins.Read()
	if err != nil {
		return err
	}
	address, err := chooseAddress(c.URL, saved)
	if err != nil {
		return err
	}
	login, ok := saved.Servers[address]
	if !ok {
		return failure(exitSignIn, "you are not signed in to %s", address)
	}
	outcome := "The token still works."
	if !c.KeepToken {
		api, err := connect(trust, address, login.Token, cmp.Or(c.CAFile, login.CAFile))
		if err == nil {
			err = revoke(ctx, api)
		}
		if err != nil {
			return fmt.Errorf("the token is not revoked, so it is still saved; --keep-token only forgets it: %w", err)
		}
		outcome = "The token is revoked."
	}
	if err := logins.Forget(address); err != nil {
		return err
	}
	tell("Signed out of %s. %s", address, outcome)
	return nil
}

// identify returns the caller and their API token, which is nil if they came with something else.
func identify(ctx context.Context, api client.Client) (*warrenv1.User, *warrenv1.Token, error) {
	var me warrenv1.User
	if err := api.Call(ctx, http.MethodGet, "/me", nil, &me); err != nil {
		return nil, nil, err
	}
	var listed warrenv1.ListTokensResponse
	err := api.Call(ctx, http.MethodGet, "/users/me/tokens", nil, &listed)
	if i := slices.IndexFunc(listed.GetTokens(), (*warrenv1.Token).GetCurrent); i >= 0 {
		return &me, listed.GetTokens()[i], nil
	}
	return &me, nil, err
}

// revoke ends the caller's own token, unless that has ended.
func revoke(ctx context.Context, api client.Client) error {
	_, token, err := identify(ctx, api)
	switch {
	case client.Status(err) == http.StatusUnauthorized:
		return nil
	case err != nil:
		return err
	case token == nil:
		return errors.New("it is not an API token")
	}
	return api.Call(ctx, http.MethodDelete, "/users/me/tokens/"+token.GetId(), nil, nil)
}
