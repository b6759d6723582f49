package account

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// rotationGrace is how long the previous refresh token still works: two tabs
// may refresh together, or an answer may be lost.
const rotationGrace = time.Minute

// A name gets this many wrong passwords in each window, whether or not it is a user's.
const maxGuesses, guessWindow = 10, time.Minute

var errBadCredentials = fault.New(fault.Unauthenticated, "bad_credentials", "the username or the password is wrong")

// Credentials are what a user who has signed in holds.
type Credentials struct {
	User         User
	AccessToken  string
	RefreshToken string
}

// Identity is who sent a request.
type Identity struct {
	Actor   access.Actor
	LoginID string
}

// Login checks a password and starts a login.
func (a *Accounts) Login(ctx context.Context, username, password string) (Credentials, error) {
	key, err := usernameKey(username)
	if err != nil {
		return Credentials{}, errBadCredentials
	}
	user, err := a.store.Read().UserByName(ctx, key)
	if err != nil && !store.NoRows(err) {
		return Credentials{}, fmt.Errorf("look up a user: %w", err)
	}
	matches, err := a.guess(ctx, key, password, user.PasswordHash)
	if err != nil {
		return Credentials{}, err
	}
	if !matches {
		return Credentials{}, errBadCredentials
	}
	return a.startLogin(ctx, user)
}

// guess checks a password, unless too many wrong ones have been tried for the
// name. It counts afterwards, so that guesses sent together can't outrun the count.
func (a *Accounts) guess(ctx context.Context, usernameKey, password, hash string) (bool, error) {
	matches, err := a.passwords.matches(ctx, password, hash)
	if err != nil {
		return false, err
	}
	var wrong, right int64 = 1, 0
	if matches {
		wrong, right = 0, 1
	}
	if a.counts.Add(ctx, "password:"+usernameKey, wrong, guessWindow)+right > maxGuesses {
		return false, fault.New(fault.Busy, "too_many_attempts", "too many wrong passwords have been tried for this user; wait a minute")
	}
	return matches, nil
}

func (a *Accounts) startLogin(ctx context.Context, user db.User) (Credentials, error) {
	login := db.CreateLoginParams{ID: id.New(), UserID: user.ID, RotatedAt: a.now().UnixMicro()}
	err := a.store.Tx(ctx, func(tx *db.Queries) error {
		held, err := tx.HoldPassword(ctx, db.HoldPasswordParams{ID: user.ID, PasswordHash: user.PasswordHash})
		if err != nil {
			return err
		}
		if held == 0 {
			return errBadCredentials
		}
		if err := tx.CreateLogin(ctx, login); err != nil {
			return err
		}
		return tx.DeleteIdleLogins(ctx, db.DeleteIdleLoginsParams{UserID: user.ID, Before: a.now().Add(-RefreshLifetime).UnixMicro()})
	})
	if err != nil {
		return Credentials{}, fmt.Errorf("start a login: %w", err)
	}
	return a.issue(user, login.ID, 0)
}

// Refresh exchanges a refresh token for the next one. A token that was
// exchanged some time ago has been copied, so using it ends the login for
// both the thief and the user.
func (a *Accounts) Refresh(ctx context.Context, refreshToken string) (Credentials, error) {
	token, login, err := a.loginOf(ctx, refreshAudience, refreshToken)
	if err != nil {
		return Credentials{}, err
	}
	switch {
	case token.Rotation == login.Rotation:
		// If a twin request gets there first, this changes nothing and both are given the same rotation.
		err = a.store.Write().RotateLogin(ctx, db.RotateLoginParams{ID: token.Login, Rotation: token.Rotation, Now: a.now().UnixMicro()})
		if err != nil {
			return Credentials{}, fmt.Errorf("rotate login %s: %w", token.Login, err)
		}
	case token.Rotation != login.Rotation-1 || a.now().Sub(store.Time(login.RotatedAt)) > rotationGrace:
		if err := a.Logout(ctx, refreshToken); err != nil {
			return Credentials{}, err
		}
		return Credentials{}, errSignedOut
	}
	return a.issue(login.User, token.Login, token.Rotation+1)
}

// Logout ends the login of a refresh token, if there is one.
func (a *Accounts) Logout(ctx context.Context, refreshToken string) error {
	if token, invalid := a.tokens.verify(refreshAudience, refreshToken); invalid == nil {
		if err := a.store.Write().DeleteLogin(ctx, token.Login); err != nil {
			return fmt.Errorf("end login %s: %w", token.Login, err)
		}
	}
	return nil
}

// Authenticate reads the login on every call, so that ending one holds at once.
func (a *Accounts) Authenticate(ctx context.Context, accessToken string) (Identity, error) {
	token, login, err := a.loginOf(ctx, accessAudience, accessToken)
	if err != nil {
		return Identity{}, err
	}
	return Identity{Actor: access.Actor{ID: login.User.ID, Admin: login.User.Admin}, LoginID: token.Login}, nil
}

func (a *Accounts) loginOf(ctx context.Context, audience, signed string) (claims, db.LoginRow, error) {
	token, err := a.tokens.verify(audience, signed)
	if err != nil {
		return token, db.LoginRow{}, err
	}
	login, err := a.store.Read().Login(ctx, token.Login)
	if store.NoRows(err) {
		return token, login, errSignedOut
	}
	if err != nil {
		return token, login, fmt.Errorf("read login %s: %w", token.Login, err)
	}
	return token, login, nil
}

func (a *Accounts) issue(user db.User, loginID string, rotation int64) (credentials Credentials, err error) {
	credentials.User = fromRow(user)
	if credentials.AccessToken, err = a.tokens.sign(accessAudience, AccessLifetime, user.ID, loginID, 0); err != nil {
		return Credentials{}, err
	}
	credentials.RefreshToken, err = a.tokens.sign(refreshAudience, RefreshLifetime, user.ID, loginID, rotation)
	return credentials, err
}
