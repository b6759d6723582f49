package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/channel"
	"warren/pkg/fault"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// How long a link works. One that opens an account in use is worth more to a thief.
const (
	invitationLifetime = 7 * 24 * time.Hour
	resetLifetime      = 24 * time.Hour
)

var errNotAPerson = fault.New(fault.Conflict, "not_a_person", "a service account has no password; give it an API token")

// Link lets its holder choose a user's password, once.
type Link struct {
	User    User
	Expires time.Time
	token   string
}

// URL has the token in its fragment, which browsers don't send, so it is in no proxy's log.
func (l Link) URL(public *url.URL) string {
	return public.JoinPath("welcome").String() + "#token=" + l.token
}

// Invite adds a person who has no password yet.
func (a *Accounts) Invite(ctx context.Context, _ access.Admin, username string, admin bool) (link Link, err error) {
	if err := mayMakeAdmin(ctx, admin); err != nil {
		return Link{}, err
	}
	err = a.store.Administer(ctx, func(tx *db.Queries) error {
		user, err := insert(ctx, tx, db.CreateUserParams{Username: username, Admin: admin})
		if err != nil {
			return err
		}
		if link, err = a.newLink(ctx, tx, user); err != nil {
			return err
		}
		return recordCreation(ctx, tx, "user.invite", user)
	})
	return link, err
}

// Reset takes away every way in which a person could sign in, but for the link that it returns.
func (a *Accounts) Reset(ctx context.Context, _ access.Admin, userID string) (link Link, err error) {
	if _, err := access.InPerson(ctx); err != nil {
		return Link{}, err
	}
	admin, err := a.Me(ctx)
	if err != nil {
		return Link{}, err
	}
	_, err = a.edit(ctx, userID, func(tx *db.Queries, user *db.User) error {
		if fromRow(*user).HasPassword || fromRow(*user).HasSSO || user.ResetAt != 0 {
			user.ResetAt, user.ResetBy = a.now().UnixMicro(), admin.Username
		}
		user.PasswordHash, user.SSOIssuer, user.SSOSubject = "", "", ""
		if link, err = a.newLink(ctx, tx, *user); err != nil {
			return err
		}
		if err := tx.DeleteTokensOf(ctx, userID); err != nil {
			return err
		}
		if err := channel.SignOut(ctx, tx, userID); err != nil {
			return err
		}
		if err := schedule.Reset(ctx, tx, userID); err != nil {
			return err
		}
		if err := endLogins(ctx, tx, userID); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "user.reset", TargetID: userID})
	})
	return link, err
}

// Recover is for the server's shell, where no check could keep anyone out. It
// makes a person an admin who is not disabled, creating them if need be.
func (a *Accounts) Recover(ctx context.Context, username string) (link Link, err error) {
	key, err := usernameKey(username)
	if err != nil {
		return Link{}, err
	}
	err = a.store.Administer(ctx, func(tx *db.Queries) error {
		found, err := named(ctx, tx, key)
		existed := found.ID != ""
		if err == nil && !existed {
			found, err = insert(ctx, tx, db.CreateUserParams{Username: username})
		}
		if err != nil {
			return err
		}
		if _, err := tx.ClaimFirstAdmin(ctx); err != nil {
			return err
		}
		_, err = a.editIn(ctx, tx, found.ID, func(tx *db.Queries, user *db.User) error {
			if user.Admin, user.Disabled = true, false; existed {
				user.ResetAt, user.ResetBy = a.now().UnixMicro(), ""
			}
			if link, err = a.newLink(ctx, tx, *user); err != nil {
				return err
			}
			return audit.Record(ctx, tx, audit.Act{Action: "user.reset", TargetID: user.ID, Details: audit.Details{"from": "shell", "admin": "true"}})
		})
		return err
	})
	return link, err
}

// newLink replaces any link that the user had.
func (a *Accounts) newLink(ctx context.Context, tx *db.Queries, user db.User) (Link, error) {
	if user.Service {
		return Link{}, errNotAPerson
	}
	link := Link{User: fromRow(user), Expires: a.now().Add(invitationLifetime), token: rand.Text()}
	if user.ResetAt != 0 {
		link.Expires = a.now().Add(resetLifetime)
	}
	if err := tx.SaveLink(ctx, db.SaveLinkParams{UserID: user.ID, TokenHash: digest(link.token), ExpiresAt: link.Expires.UnixMicro()}); err != nil {
		return Link{}, fmt.Errorf("save a link for user %s: %w", user.ID, err)
	}
	return link, nil
}

// InspectLink returns the user whose link has this token.
func (a *Accounts) InspectLink(ctx context.Context, token string) (User, error) {
	user, err := a.linkedUser(ctx, a.store.Read(), token)
	return fromRow(user), err
}

// RedeemLink sets a password, ends the user's other logins and starts one.
func (a *Accounts) RedeemLink(ctx context.Context, token, password string) (Credentials, error) {
	user, err := a.linkedUser(ctx, a.store.Read(), token)
	if err != nil {
		return Credentials{}, err
	}
	hash, err := a.passwords.hash(ctx, password)
	if err != nil {
		return Credentials{}, err
	}
	user, err = a.edit(ctx, user.ID, func(tx *db.Queries, user *db.User) error {
		if _, err := a.linkedUser(ctx, tx, token); err != nil {
			return err
		}
		return setPassword(actingAs(ctx, user.ID), tx, user, hash, "")
	})
	if err != nil {
		return Credentials{}, err
	}
	return a.startLogin(ctx, user, byLink)
}

func (a *Accounts) linkedUser(ctx context.Context, q *db.Queries, token string) (db.User, error) {
	user, err := q.LinkedUser(ctx, db.LinkedUserParams{TokenHash: digest(token), Now: a.now().UnixMicro()})
	if store.NoRows(err) {
		return user, fault.New(fault.NotFound, "link_expired", "this link has been used, replaced or left too long; ask an admin for a new one")
	}
	if err != nil {
		return user, fmt.Errorf("look up a link: %w", err)
	}
	return user, nil
}

// digest is what is stored of a random token. With that much entropy it needs no salt or cost.
func digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
