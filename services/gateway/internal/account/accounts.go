// Package account owns users and every way in which they prove who they are:
// passwords, links, single sign-on, logins and API tokens.
package account

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Config is what accounts are kept with.
type Config struct {
	Store *store.Store
	Key   secret.Key
	// Now is the clock that tokens and links expire by.
	Now func() time.Time
	// SSO is nil without single sign-on.
	SSO *SingleSignOn
	// Solo is nil on a server.
	Solo *Solo
}

// Accounts is every user.
type Accounts struct {
	store     *store.Store
	sso       *SingleSignOn
	solo      *Solo
	passwords *hasher
	tokens    signer
	setupKey  []byte
	now       func() time.Time
}

// New returns the accounts in a store.
func New(config Config) *Accounts {
	return &Accounts{
		store: config.Store, sso: config.SSO, solo: config.Solo, passwords: newHasher(), now: config.Now,
		tokens: signer{Signer: secret.NewSigner(config.Key, "user tokens"), now: config.Now}, setupKey: config.Key.Derive("setup link"),
	}
}

// Me returns the caller.
func (a *Accounts) Me(ctx context.Context) (User, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return User{}, err
	}
	row, err := store.Find(ctx, "user", actor.ID, a.store.Read().User)
	return fromRow(row), err
}

// edit is [Accounts.editIn] in a transaction of its own.
func (a *Accounts) edit(ctx context.Context, userID string, change func(*db.Queries, *db.User) error) (user db.User, err error) {
	err = a.store.Administer(ctx, func(tx *db.Queries) error {
		user, err = a.editIn(ctx, tx, userID, change)
		return err
	})
	return user, err
}

// editIn is the one way to change a user, so that no change can leave the
// installation without an admin. tx is from [store.Store.Administer].
func (a *Accounts) editIn(ctx context.Context, tx *db.Queries, userID string, change func(*db.Queries, *db.User) error) (db.User, error) {
	user, err := store.Find(ctx, "user", userID, tx.LockUser)
	if err != nil {
		return user, err
	}
	last, err := a.isLastAdmin(ctx, tx, user)
	if err == nil {
		err = change(tx, &user)
	}
	if err != nil {
		return user, err
	}
	if last && !a.canAdminister(user) {
		return user, fault.New(fault.Conflict, "last_admin", "%s is the only admin who can sign in; make someone else an admin first", user.Username)
	}
	err = tx.SaveUser(ctx, db.SaveUserParams{
		ID: user.ID, Username: user.Username, UsernameKey: user.UsernameKey, DisplayName: user.DisplayName, SearchKey: searchKey(user.Username, user.DisplayName),
		PasswordHash: user.PasswordHash, SSOIssuer: user.SSOIssuer, SSOSubject: user.SSOSubject,
		Admin: user.Admin, Disabled: user.Disabled, ResetAt: user.ResetAt, ResetBy: user.ResetBy,
	})
	if err != nil {
		return user, fmt.Errorf("save user %s: %w", user.ID, err)
	}
	return user, nil
}

func (a *Accounts) isLastAdmin(ctx context.Context, tx *db.Queries, user db.User) (bool, error) {
	if !a.canAdminister(user) {
		return false, nil
	}
	other, err := tx.OtherAdminCanSignIn(ctx, db.OtherAdminCanSignInParams{ID: user.ID, Issuer: a.sso.issuer()})
	if err != nil {
		return false, fmt.Errorf("look for another admin: %w", err)
	}
	return !other, nil
}

// canAdminister leaves out service accounts, whose tokens expire, and identities of a provider that is no longer used.
func (a *Accounts) canAdminister(user db.User) bool {
	return user.Admin && !user.Disabled && (user.PasswordHash != "" || user.SSOSubject != "" && user.SSOIssuer == a.sso.issuer())
}
