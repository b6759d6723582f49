package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/localfile"
	"warren/services/terminal/internal/logins"
	"warren/services/terminal/internal/screen"
)

const maxSecretSize = 64 << 10

type loginCommand struct {
	Address   string `arg:"" name:"url" optional:"" help:"Warren's address, as in the browser. Without it, the one that you last signed in to."`
	Username  string `short:"u" xor:"how" placeholder:"NAME" help:"Who to sign in as. The password is asked for, or read from a pipe."`
	WithToken bool   `xor:"how" help:"Paste an API token instead, as with single sign-on. One that is piped in needs no flag."`
	caFlag
}

func (c loginCommand) Run(ctx context.Context, trust Trust) error {
	saved, err := logins.Read()
	if err != nil {
		return err
	}
	if c.Address = cmp.Or(c.Address, os.Getenv("WARREN_URL"), saved.Current); c.Address == "" {
		return failure(exitUsage, "give Warren's address, as in `warren login https://warren.example`")
	}
	address, err := chooseAddress(c.Address, saved)
	if err != nil {
		return err
	}
	login := logins.Login{CAFile: cmp.Or(c.CAFile, saved.Servers[address].CAFile)}
	if login.CAFile != "" {
		if login.CAFile, err = filepath.Abs(login.CAFile); err != nil {
			return err
		}
	}
	api, err := connect(trust, address, "", login.CAFile)
	if err != nil {
		return err
	}
	if logins.Exposed(address) {
		tell("%s is not https, so anyone on the way can read your password and your token.", address)
	}
	if api.Token, login.Pasted, err = c.token(ctx, api); client.Status(err) == http.StatusUnauthorized {
		return exitError{exitSignIn, err}
	} else if err != nil {
		return err
	}
	login.Token = api.Token
	return keep(ctx, api, login)
}

func (c loginCommand) token(ctx context.Context, api client.Client) (token string, pasted bool, _ error) {
	username, secret, err := c.credentials(ctx, api)
	switch {
	case err != nil:
		return "", false, err
	case strings.TrimSpace(secret) == "":
		return "", false, failure(exitUsage, "no password or token was given")
	case username != "":
		token, err = exchange(ctx, api, username, secret)
		return token, false, err
	case strings.ContainsFunc(strings.TrimSpace(secret), func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", false, failure(exitUsage, "that is not an API token; to give a password, add --username")
	}
	return strings.TrimSpace(secret), true, nil
}

// credentials returns a username and a password, or only a token.
func (c loginCommand) credentials(ctx context.Context, api client.Client) (username, secret string, _ error) {
	if username = strings.TrimSpace(c.Username); !screen.IsTerminal(os.Stdin) {
		secret, err := localfile.ReadText(ctx, localfile.Standard, maxSecretSize)
		return username, strings.TrimRight(secret, "\r\n"), err
	}
	// This also finds a wrong address before anything has been typed.
	var setup warrenv1.GetSetupResponse
	if err := api.Call(ctx, http.MethodGet, "/auth/setup", nil, &setup); err != nil && !c.WithToken {
		return "", "", err
	}
	tokens := api.URL + "/account/tokens"
	switch {
	case setup.GetRequired():
		return "", "", errors.New("this Warren has no account yet; open the link that the server printed")
	case c.WithToken:
		tell("Make a token with the scope write at %s", tokens)
	case username == "" && setup.GetSsoName() != "":
		tell("If you sign in with %s, leave the username empty, and make a token with the scope write at %s", setup.GetSsoName(), tokens)
	}
	terminal, err := screen.Open(os.Stdin, os.Stderr)
	if err != nil {
		return "", "", err
	}
	defer terminal.Close()
	if username == "" && !c.WithToken {
		if username, err = terminal.Ask(ctx, "Username:", false); err != nil {
			return "", "", err
		}
	}
	question := "Password:"
	if username = strings.TrimSpace(username); username == "" {
		question = "API token:"
	}
	secret, err = terminal.Ask(ctx, question, true)
	return username, secret, err
}

// exchange makes a token with a login that it then ends, so that the token is all there is to revoke.
func exchange(ctx context.Context, api client.Client, username, password string) (string, error) {
	person, err := api.Login(ctx, username, password)
	if err != nil {
		return "", err
	}
	defer person.Logout(ctx) //nolint:errcheck // Nobody else has its cookie.
	host, _ := os.Hostname() // The name is only to tell tokens apart.
	var created warrenv1.CreateTokenResponse
	request := &warrenv1.CreateTokenRequest{Name: fmt.Sprintf("Terminal on %.80s", cmp.Or(host, "an unnamed machine")), Scope: "write"}
	err = person.Call(ctx, http.MethodPost, "/users/me/tokens", request, &created)
	return created.GetValue(), err
}

func keep(ctx context.Context, api client.Client, login logins.Login) error {
	me, token, err := identify(ctx, api)
	if client.Status(err) == http.StatusUnauthorized {
		return exitError{exitSignIn, err}
	}
	var replaced logins.Login
	if err == nil {
		replaced, err = logins.Save(api.URL, login)
	}
	if err != nil {
		if !login.Pasted {
			err = errors.Join(err, revoke(ctx, api))
		}
		return err
	}
	tell("Signed in to %s as %s.", api.URL, me.GetUsername())
	if scope := token.GetScope(); scope == "read" || scope == "chat" {
		tell("The token has the scope %s, and some commands need write.", scope)
	}
	if os.Getenv("WARREN_TOKEN") != "" {
		tell("WARREN_TOKEN is set, and is used instead until you unset it.")
	}
	if api.Token = replaced.Token; replaced.Token != "" && !replaced.Pasted && replaced.Token != login.Token {
		if err := revoke(ctx, api); err != nil {
			tell("The token that this replaces is not revoked: %s", err)
		}
	}
	return nil
}
