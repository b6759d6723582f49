package account

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
)

// Create adds a person with a password.
func (a *Accounts) Create(ctx context.Context, _ access.Admin, username, password string, admin bool) (User, error) {
	if _, err := usernameKey(username); err != nil {
		return User{}, err
	}
	hash, err := a.passwords.hash(ctx, password)
	if err != nil {
		return User{}, err
	}
	return a.create(ctx, db.CreateUserParams{Username: username, PasswordHash: hash, Admin: admin})
}

// CreateService adds a service account.
func (a *Accounts) CreateService(ctx context.Context, _ access.Admin, username string, admin bool) (User, error) {
	return a.create(ctx, db.CreateUserParams{Username: username, Service: true, Admin: admin})
}

func (a *Accounts) create(ctx context.Context, row db.CreateUserParams) (_ User, err error) {
	if err := mayMakeAdmin(ctx, row.Admin); err != nil {
		return User{}, err
	}
	var user db.User
	err = a.store.Administer(ctx, func(tx *db.Queries) error {
		if user, err = insert(ctx, tx, row); err != nil {
			return err
		}
		return recordCreation(ctx, tx, "user.create", user)
	})
	return fromRow(user), err
}

// mayMakeAdmin keeps a token from making an admin, who would outlast it.
func mayMakeAdmin(ctx context.Context, admin bool) (err error) {
	if admin {
		_, err = access.InPerson(ctx)
	}
	return err
}

func recordCreation(ctx context.Context, tx *db.Queries, action string, user db.User) error {
	return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: user.ID, Details: audit.Details{
		"admin": strconv.FormatBool(user.Admin), "service": strconv.FormatBool(user.Service),
	}})
}

// List returns the users who match a query and whose Cursor comes after the one given.
func (a *Accounts) List(ctx context.Context, _ access.Admin, query, after string, most int) ([]User, error) {
	pattern, err := store.Containing(query)
	if err != nil {
		return nil, err
	}
	rows, err := a.store.Read().Users(ctx, db.UsersParams{Pattern: pattern, After: after, WithDisabled: true, Most: int32(most)})
	return store.Convert("users", rows, err, fromRow)
}

// Search is what any user may know of the others.
func (a *Accounts) Search(ctx context.Context, query string, most int) ([]subject.Subject, error) {
	pattern, err := store.Containing(query)
	if err != nil {
		return nil, err
	}
	exact, _ := usernameKey(query) // What can be no username may still be part of a display name.
	rows, err := a.store.Read().SearchUsers(ctx, db.SearchUsersParams{Pattern: pattern, ExactKey: exact, Most: int32(most)})
	return store.Convert("users", rows, err, subject.OfUser)
}

// Change holds the fields to set. nil leaves one as it is.
type Change struct {
	Username        *string
	Admin, Disabled *bool
}

// Update changes a user.
func (a *Accounts) Update(ctx context.Context, _ access.Admin, userID string, change Change) (User, error) {
	if err := mayMakeAdmin(ctx, change.Admin != nil && *change.Admin); err != nil {
		return User{}, err
	}
	user, err := a.edit(ctx, userID, func(tx *db.Queries, user *db.User) error {
		details := audit.Details{}
		if change.Username != nil {
			if err := rename(ctx, tx, user, *change.Username); err != nil {
				return err
			}
			details["username"] = user.Username
		}
		if change.Admin != nil {
			user.Admin, details["admin"] = *change.Admin, strconv.FormatBool(*change.Admin)
		}
		if change.Disabled != nil {
			user.Disabled, details["disabled"] = *change.Disabled, strconv.FormatBool(*change.Disabled)
		}
		if user.Disabled {
			if err := endLogins(ctx, tx, user.ID); err != nil {
				return err
			}
		}
		return audit.Record(ctx, tx, audit.Act{Action: "user.update", TargetID: user.ID, Details: details})
	})
	return fromRow(user), err
}

func rename(ctx context.Context, tx *db.Queries, user *db.User, username string) error {
	key, err := usernameKey(username)
	if err != nil {
		return err
	}
	holder, err := named(ctx, tx, key)
	if err != nil {
		return err
	}
	if holder.ID != "" && holder.ID != user.ID {
		return usernameTaken(holder.Username)
	}
	user.Username, user.UsernameKey = strings.TrimSpace(username), key
	return nil
}

func endLogins(ctx context.Context, tx *db.Queries, userID string) error {
	if err := tx.DeleteOtherLogins(ctx, db.DeleteOtherLoginsParams{UserID: userID}); err != nil {
		return fmt.Errorf("end the logins of user %s: %w", userID, err)
	}
	return nil
}

// Delete removes a user in three steps. It disables them together with what
// handOver does, calls erase, and deletes the account. If it is cut short, the
// user is left disabled, and deleting them again completes it.
func (a *Accounts) Delete(ctx context.Context, _ access.Admin, userID string, handOver func(*db.Queries) error, erase func() error) error {
	_, err := a.edit(ctx, userID, func(tx *db.Queries, user *db.User) error {
		user.Disabled = true
		return handOver(tx)
	})
	if err == nil {
		err = erase()
	}
	if err != nil {
		return err
	}
	_, err = a.edit(ctx, userID, func(tx *db.Queries, user *db.User) error {
		user.Disabled = true
		if err := audit.Record(ctx, tx, audit.Act{Action: "user.delete", TargetID: userID}); err != nil {
			return err
		}
		return tx.DeleteUser(ctx, userID)
	})
	return err
}
