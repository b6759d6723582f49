package vault

import (
	"context"
	"fmt"
	"strings"

	"warren/pkg/egress"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// OfConnections is the tokens that servers have given a user. No API lists them, and no variable names them.
func OfConnections(userID string) Scope {
	return Scope{kind: "connections", id: userID}
}

// Opened is a secret's value. The zero value is none.
type Opened struct {
	Value string
	// Version changes whenever the value does, and tells nothing of it.
	Version string

	sendAs string
}

// GrantedIn reports whether the secret's sendAs names a header.
func (o Opened) GrantedIn(name string) bool {
	granted, _ := header(o.sendAs, "")
	return granted != "" && strings.EqualFold(granted, name)
}

// OpenVersion is [Vault.Open] for a caller that keeps something for as long as the secret is the same.
func (v *Vault) OpenVersion(ctx context.Context, scope Scope, name, url string) (Opened, error) {
	return v.open(ctx, v.store.Read(), scope, name, url)
}

// OpenIn is [Vault.Open] as a part of the caller's transaction.
func (v *Vault) OpenIn(ctx context.Context, tx *db.Queries, scope Scope, name, url string) (string, error) {
	opened, err := v.open(ctx, tx, scope, name, url)
	return opened.Value, err
}

func (v *Vault) open(ctx context.Context, q *db.Queries, scope Scope, name, url string) (Opened, error) {
	host, err := egress.Origin(url)
	if err != nil {
		return Opened{}, err
	}
	row, err := q.Secret(ctx, db.SecretParams{Scope: scope.String(), Name: name, Host: host})
	if store.NoRows(err) {
		return Opened{}, nil
	}
	if err != nil {
		return Opened{}, fmt.Errorf("read a secret of %s: %w", scope, err)
	}
	value, err := v.unseal(row)
	return Opened{Value: value, Version: fmt.Sprint(row.ID, "@", row.UpdatedAt), sendAs: row.SendAs}, err
}

// Forget deletes the scope's secrets of one name, in the caller's transaction, and reports whether there were any.
func (s Scope) Forget(ctx context.Context, tx *db.Queries, name string) (bool, error) {
	deleted, err := tx.DeleteSecretNamed(ctx, db.DeleteSecretNamedParams{Scope: s.String(), Name: name})
	if err != nil {
		return false, fmt.Errorf("delete a secret of %s: %w", s, err)
	}
	return deleted > 0, nil
}
