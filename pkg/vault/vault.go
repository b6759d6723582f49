// Package vault stores model keys and tool credentials, encrypted. The only way
// to a value is to say where it will be sent, and it opens only for the host,
// the name and the scope that it was saved with.
package vault

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"warren/pkg/audit"
	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// maxSecrets lets the list of a scope be one page.
	maxSecrets     = 200
	maxValueLength = 16 << 10
)

var validName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]{0,99}$`)

var errRotated = fault.New(fault.Conflict, "key_rotated", "the secret key has been rotated; this Warren process must be restarted with the new one")

// Secret is all that can be known of a secret.
type Secret struct {
	ID, Name, Host string
	// SendAs is as in [Entry].
	SendAs  string
	Updated time.Time
}

// Entry is a secret as it is entered.
type Entry struct {
	// Address is a URL or a host name.
	Name, Address, Value string
	// SendAs grants the secret to commands, as "bearer", "basic" or the name of a header. Empty does not.
	SendAs string
}

// Vault is every secret.
type Vault struct {
	store *store.Store
	key   secret.Key
}

// New returns the vault in st.
func New(st *store.Store, key secret.Key) *Vault {
	return &Vault{store: st, key: key}
}

// Save stores a secret, in place of any with the same name and host.
func (v *Vault) Save(ctx context.Context, scope Scope, entry Entry) (saved Secret, err error) {
	err = v.store.Tx(ctx, func(tx *db.Queries) error {
		if saved, err = v.Put(ctx, tx, scope, entry); err != nil {
			return err
		}
		all, err := tx.Secrets(ctx, scope.String())
		if err != nil {
			return err
		}
		if len(all) > maxSecrets {
			return fault.New(fault.Conflict, "too_many_secrets", "there can be at most %d secrets here", maxSecrets)
		}
		return record(ctx, tx, "secret.save", scope, saved)
	})
	return saved, err
}

// Put is Save as a part of the caller's transaction, which logs its own act. It
// seals with the key that the database names, and holds off a rotation meanwhile.
func (v *Vault) Put(ctx context.Context, tx *db.Queries, scope Scope, entry Entry) (Secret, error) {
	// Values are pasted, often with a space or a line end.
	name, value := strings.ToUpper(strings.TrimSpace(entry.Name)), strings.TrimSpace(entry.Value)
	if !validName.MatchString(name) {
		return Secret{}, fault.Field("name", "not_an_identifier", "name needs 1 to 100 letters, digits or underscores, such as GITHUB_TOKEN, and can't start with a digit")
	}
	if err := fault.CheckText("value", value, 1, maxValueLength); err != nil {
		return Secret{}, err
	}
	sendAs, err := checkGrant(entry.SendAs, value)
	if err != nil {
		return Secret{}, err
	}
	host, err := egress.Origin(entry.Address)
	if err != nil {
		return Secret{}, err
	}
	installation, err := tx.LockInstallation(ctx)
	if err != nil {
		return Secret{}, fmt.Errorf("read which key is in use: %w", err)
	}
	key, ok := v.key.Having(installation.KeyFingerprint)
	if !ok {
		return Secret{}, errRotated
	}
	sealed := secret.NewBox(key).Seal(value, binding(scope.String(), name, host))
	row, err := tx.SaveSecret(ctx, db.SaveSecretParams{ID: id.New(), Scope: scope.String(), Name: name, Host: host, Sealed: sealed, SendAs: sendAs})
	if err != nil {
		return Secret{}, fmt.Errorf("save a secret of %s: %w", scope, err)
	}
	return fromRow(row), nil
}

// List returns a scope's secrets by name.
func (v *Vault) List(ctx context.Context, scope Scope) ([]Secret, error) {
	rows, err := v.store.Read().Secrets(ctx, scope.String())
	return store.Convert("secrets", rows, err, fromRow)
}

// Delete removes a secret.
func (v *Vault) Delete(ctx context.Context, scope Scope, secretID string) error {
	return v.store.Tx(ctx, func(tx *db.Queries) error {
		row, err := store.Find(ctx, "secret", secretID, func(ctx context.Context, secretID string) (db.Secret, error) {
			return tx.DeleteSecret(ctx, db.DeleteSecretParams{ID: secretID, Scope: scope.String()})
		})
		if err != nil {
			return err
		}
		return record(ctx, tx, "secret.delete", scope, fromRow(row))
	})
}

// Open returns a value that is about to be sent to a URL, or "" if none was saved for its host.
func (v *Vault) Open(ctx context.Context, scope Scope, name, url string) (string, error) {
	opened, err := v.OpenVersion(ctx, scope, name, url)
	return opened.Value, err
}

func (v *Vault) unseal(row db.Secret) (value string, err error) {
	for _, key := range v.key.Accepted() {
		if value, err = secret.NewBox(key).Open(row.Sealed, binding(row.Scope, row.Name, row.Host)); err == nil {
			return value, nil
		}
	}
	return "", fmt.Errorf("%w; if the secret key has been rotated, restart with the new one", err)
}

// Rotate seals every secret again with the vault's own key, all or none, and
// makes that the database's. From then on the spare key opens nothing.
func (v *Vault) Rotate(ctx context.Context) (resealed int, err error) {
	box := secret.NewBox(v.key)
	err = v.store.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.SetKeyFingerprint(ctx, v.key.Fingerprint()); err != nil {
			return err
		}
		rows, err := tx.AllSecrets(ctx)
		if err != nil {
			return err
		}
		for _, row := range rows {
			value, err := v.unseal(row)
			if err != nil {
				return err
			}
			if err := tx.ResealSecret(ctx, db.ResealSecretParams{ID: row.ID, Sealed: box.Seal(value, binding(row.Scope, row.Name, row.Host))}); err != nil {
				return err
			}
		}
		resealed = len(rows)
		return audit.Record(ctx, tx, audit.Act{Action: "key.rotate", TargetName: v.key.Fingerprint()})
	})
	if err != nil {
		return 0, fmt.Errorf("rotate the key: %w", err)
	}
	return resealed, v.store.Scrub(ctx)
}

func binding(scope, name, host string) string {
	return scope + " " + name + " " + host
}

func record(ctx context.Context, tx *db.Queries, action string, scope Scope, about Secret) error {
	act := audit.Act{Action: action, TargetID: scope.id, TargetName: scope.kind}
	// What someone keeps for themselves is no business of the admins'.
	if scope.kind != "user" {
		act.Details = audit.Details{"name": about.Name, "host": about.Host, "sendAs": about.SendAs}
	}
	return audit.Record(ctx, tx, act)
}

func fromRow(row db.Secret) Secret {
	return Secret{ID: row.ID, Name: row.Name, Host: row.Host, SendAs: row.SendAs, Updated: store.Time(row.UpdatedAt)}
}
