package account

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// rotationGrace is how long the previous refresh token still works: two tabs
// may refresh together, or an answer may be lost.
const rotationGrace = time.Minute

var errBadCredentials = fault.New(fault.Unauthenticated, "bad_credentials", "the username or the password is wrong")

// Credentials are what a user who has signed in holds.
type Credentials struct {
	User         User
	AccessToken  string
	RefreshToken string
	// DeviceToken shows, at a later Login, that this browser has been the user's.
	DeviceToken string
}

// Identity is who sent a request.
type Identity struct {
	Actor access.Actor
	// LoginID is empty for an API token.
	LoginID string
	Scope   Scope
	// Expires is when the access token does, which its login outlasts. It is zero for any other credential.
	Expires time.Time
}

// CredentialID is that of the login or the API token, if there is one.
func (i Identity) CredentialID() string {
	return cmp.Or(i.LoginID, i.Actor.TokenID)
}

// The ways of signing in, as the audit log names them.
const (
	byPassword = "password"
	byLink     = "link"
	bySSO      = "sso"
)

var errDisabled = fault.New(fault.Unauthenticated, "account_disabled", "this account has been disabled; ask an admin")

// Login checks a password and starts a login. deviceToken may be empty.
func (a *Accounts) Login(ctx context.Context, username, password, deviceToken string) (Credentials, error) {
	key, err := usernameKey(username)
	if err != nil {
		return Credentials{}, errBadCredentials
	}
	user, err := named(ctx, a.store.Read(), key)
	if err != nil {
		return Credentials{}, err
	}
	buckets := strangers(key, access.Anyone(ctx).Address)
	if device, invalid := a.tokens.verify(deviceAudience, deviceToken); invalid == nil && device.Subject == user.ID {
		buckets = devicesOf(user)
	}
	matches, err := a.guess(ctx, user, password, buckets)
	switch {
	case err != nil:
		return Credentials{}, err
	case !matches:
		return Credentials{}, errBadCredentials
	case user.Disabled:
		return Credentials{}, a.refuse(ctx, user.ID, errDisabled)
	}
	return a.startLogin(ctx, user, byPassword)
}

// refuse logs why someone could not sign in, and returns it.
func (a *Accounts) refuse(ctx context.Context, userID string, refusal error) error {
	found, ok := fault.As(refusal)
	if !ok || found.Kind == fault.Unavailable {
		return refusal
	}
	return cmp.Or(audit.Record(ctx, a.store.Write(), audit.Act{Action: "login.fail", TargetID: userID, Details: audit.Details{"reason": found.Reason}}), refusal)
}

func (a *Accounts) startLogin(ctx context.Context, user db.User, method string) (Credentials, error) {
	login := db.CreateLoginParams{ID: id.New(), UserID: user.ID, RotatedAt: a.now().UnixMicro(), EndsAt: math.MaxInt64}
	if method == bySSO {
		login.EndsAt = a.now().Add(a.sso.LoginLifetime).UnixMicro()
	}
	err := a.store.Tx(ctx, func(tx *db.Queries) error {
		// The lock keeps a credential that is being taken away from signing anyone in.
		current, err := tx.LockUser(ctx, user.ID)
		if store.NoRows(err) || err == nil && (current.Disabled || current.PasswordHash != user.PasswordHash || current.SSOSubject != user.SSOSubject) {
			return errBadCredentials
		}
		if err == nil {
			err = tx.CreateLogin(ctx, login)
		}
		if err == nil {
			err = tx.DeleteIdleLogins(ctx, db.DeleteIdleLoginsParams{UserID: user.ID, Before: a.now().Add(-RefreshLifetime).UnixMicro()})
		}
		if err != nil {
			return err
		}
		return audit.Record(actingAs(ctx, user.ID), tx, audit.Act{Action: "login.succeed", TargetID: user.ID, Details: audit.Details{"method": method}})
	})
	if err != nil {
		return Credentials{}, fmt.Errorf("start a login: %w", err)
	}
	return a.issue(user, login.ID, 0)
}

// actingAs is for logging what a stranger does once they have shown who they are.
func actingAs(ctx context.Context, userID string) context.Context {
	return access.WithActor(ctx, access.Actor{ID: userID, Address: access.Anyone(ctx).Address})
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

// Authenticate reads the login or the API token on every call, so that ending one holds at once.
func (a *Accounts) Authenticate(ctx context.Context, bearer string) (Identity, error) {
	if a.solo != nil {
		return a.authenticateSolo(ctx, bearer)
	}
	if strings.HasPrefix(bearer, apiTokenPrefix) {
		return a.authenticateToken(ctx, bearer)
	}
	token, login, err := a.loginOf(ctx, accessAudience, bearer)
	if err != nil {
		return Identity{}, err
	}
	return Identity{Actor: access.Actor{ID: login.User.ID, Admin: login.User.Admin}, LoginID: token.Login, Scope: ScopeAdmin, Expires: token.ExpiresAt.Time}, nil
}

// Confirm checks that an identity's login or token still stands, and gives what it did. An
// access token may have expired since, as it does during a long upload.
func (a *Accounts) Confirm(ctx context.Context, identity Identity) error {
	if a.solo != nil && identity == a.solo.identity() {
		return nil
	}
	admin, err := a.store.Read().StillSignedIn(ctx, db.StillSignedInParams{UserID: identity.Actor.ID, LoginID: identity.LoginID, TokenID: identity.Actor.TokenID})
	if store.NoRows(err) || err == nil && identity.Actor.Admin && !admin {
		return errSignedOut
	}
	return err
}

func (a *Accounts) loginOf(ctx context.Context, audience, signed string) (claims, db.LoginRow, error) {
	token, err := a.tokens.verify(audience, signed)
	if err != nil {
		return token, db.LoginRow{}, err
	}
	login, err := a.store.Read().Login(store.OnBehalfOf(ctx, token.Subject), db.LoginParams{ID: token.Login, Now: a.now().UnixMicro()})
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
	if credentials.DeviceToken, err = a.tokens.sign(deviceAudience, DeviceLifetime, user.ID, "", 0); err != nil {
		return Credentials{}, err
	}
	credentials.RefreshToken, err = a.tokens.sign(refreshAudience, RefreshLifetime, user.ID, loginID, rotation)
	return credentials, err
}
