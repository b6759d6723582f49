package account

import (
	"context"
	"crypto/subtle"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store/db"
)

const soloUsername = "me"

var errNotSolo = fault.New(fault.Unauthenticated, "unauthenticated", "the token is missing or wrong; warren local prints a new one each time it starts")

// Solo is the one person of `warren local`, who has no password and no login. Nobody else is admitted.
type Solo struct {
	UserID, Token string
}

// EnsureSolo returns that person's id, and creates them on the first start.
func (a *Accounts) EnsureSolo(ctx context.Context) (string, error) {
	var user db.User
	err := a.store.Tx(ctx, func(tx *db.Queries) (err error) {
		if user, err = named(ctx, tx, soloUsername); err != nil || user.ID != "" {
			return err
		}
		if _, err := tx.ClaimFirstAdmin(ctx); err != nil {
			return err
		}
		user, err = insert(ctx, tx, db.CreateUserParams{Username: soloUsername, Admin: true})
		return err
	})
	if err != nil {
		return "", fmt.Errorf("create the person's account: %w", err)
	}
	return user.ID, nil
}

func (s *Solo) identity() Identity {
	return Identity{Actor: access.Actor{ID: s.UserID, Admin: true}, Scope: ScopeAdmin}
}

// authenticateSolo also takes the API tokens that the person has made.
func (a *Accounts) authenticateSolo(ctx context.Context, bearer string) (Identity, error) {
	if subtle.ConstantTimeCompare([]byte(bearer), []byte(a.solo.Token)) == 1 {
		return a.solo.identity(), nil
	}
	identity, err := a.authenticateToken(ctx, bearer)
	if fault.Is(err, fault.Unauthenticated) || err == nil && identity.Actor.ID != a.solo.UserID {
		return Identity{}, errNotSolo
	}
	return identity, err
}
