// Package account owns users, their passwords and their logins.
package account

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/secure/precis"

	"warren/pkg/access"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const maxUsernameLength = 64

// User is an account.
type User struct {
	ID       string
	Username string
	Admin    bool
	Created  time.Time
	// Cursor is where a list continues after this user.
	Cursor string
}

// Accounts is every user.
type Accounts struct {
	store     *store.Store
	passwords *hasher
	counts    counter.Counter
	tokens    signer
	setupKey  []byte
	now       func() time.Time
}

// New returns the accounts in st. now is the clock that tokens expire by.
func New(st *store.Store, key secret.Key, counts counter.Counter, now func() time.Time) *Accounts {
	return &Accounts{
		store: st, passwords: newHasher(), counts: counts, now: now,
		tokens: signer{key: key.Derive("user tokens"), now: now}, setupKey: key.Derive("setup link"),
	}
}

// Create adds a user.
func (a *Accounts) Create(ctx context.Context, _ access.Admin, username, password string, admin bool) (User, error) {
	row, err := a.newUser(ctx, username, password, admin)
	if err != nil {
		return User{}, err
	}
	created, err := insert(ctx, a.store.Write(), row)
	return fromRow(created), err
}

// Me returns the caller.
func (a *Accounts) Me(ctx context.Context) (User, error) {
	row, err := a.caller(ctx)
	return fromRow(row), err
}

// List returns the users whose Cursor comes after the one given.
func (a *Accounts) List(ctx context.Context, _ access.Admin, after string, most int) ([]User, error) {
	rows, err := a.store.Read().Users(ctx, db.UsersParams{After: after, Most: int32(most)})
	if err != nil {
		return nil, fmt.Errorf("list users: %w", err)
	}
	users := make([]User, len(rows))
	for i, row := range rows {
		users[i] = fromRow(row)
	}
	return users, nil
}

// ChangePassword replaces the caller's password, and ends all their logins but one.
func (a *Accounts) ChangePassword(ctx context.Context, keepLogin, current, replacement string) error {
	user, err := a.caller(ctx)
	if err != nil {
		return err
	}
	matches, err := a.guess(ctx, user.UsernameKey, current, user.PasswordHash)
	if err != nil {
		return err
	}
	if !matches {
		return fault.New(fault.Invalid, "wrong_password", "the current password is wrong")
	}
	hash, err := a.passwords.hash(ctx, replacement)
	if err != nil {
		return err
	}
	return a.store.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.SetPassword(ctx, db.SetPasswordParams{ID: user.ID, PasswordHash: hash}); err != nil {
			return fmt.Errorf("set a password: %w", err)
		}
		return tx.DeleteOtherLogins(ctx, db.DeleteOtherLoginsParams{UserID: user.ID, ID: keepLogin})
	})
}

func (a *Accounts) caller(ctx context.Context) (db.User, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return db.User{}, err
	}
	user, err := a.store.Read().User(ctx, actor.ID)
	if err != nil {
		return db.User{}, fmt.Errorf("read user %s: %w", actor.ID, err)
	}
	return user, nil
}

func (a *Accounts) newUser(ctx context.Context, username, password string, admin bool) (db.CreateUserParams, error) {
	row := db.CreateUserParams{ID: id.New(), Username: strings.TrimSpace(username), Admin: admin}
	var err error
	if row.UsernameKey, err = usernameKey(username); err != nil {
		return row, err
	}
	row.PasswordHash, err = a.passwords.hash(ctx, password)
	return row, err
}

// usernameKey makes names equal that differ only in case, width or Unicode form.
func usernameKey(username string) (string, error) {
	username = strings.TrimSpace(username)
	if err := fault.CheckLine("username", username, 1, maxUsernameLength); err != nil {
		return "", err
	}
	key, err := precis.UsernameCaseMapped.CompareKey(username)
	if err != nil {
		return "", fault.New(fault.Invalid, "invalid_username", "a username may have letters, digits and ASCII punctuation, but no spaces")
	}
	return key, nil
}

func insert(ctx context.Context, q *db.Queries, row db.CreateUserParams) (db.User, error) {
	user, err := q.CreateUser(ctx, row)
	if store.NoRows(err) {
		return user, fault.New(fault.Conflict, "username_taken", "there is already a user named %s", row.Username)
	}
	if err != nil {
		return user, fmt.Errorf("create a user: %w", err)
	}
	return user, nil
}

func fromRow(row db.User) User {
	return User{ID: row.ID, Username: row.Username, Admin: row.Admin, Created: store.Time(row.CreatedAt), Cursor: row.UsernameKey}
}
