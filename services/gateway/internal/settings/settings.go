// Package settings keeps what admins choose for the whole installation.
package settings

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const maxDays = 36_500

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

// Settings are for everyone. Zero days keeps for ever.
type Settings struct {
	ConversationDays, HistoryDays, AuditDays int32
	Currency, SandboxScope                   string
	PipMirror, NpmMirror                     string
}

// Change holds the fields to set. nil leaves one as it is.
type Change struct {
	ConversationDays, HistoryDays, AuditDays *int32
	Currency, SandboxScope                   *string
	PipMirror, NpmMirror                     *string
}

// Store reads and changes the settings.
type Store struct {
	Store *store.Store
}

// Get returns the settings.
func (s Store) Get(ctx context.Context) (Settings, error) {
	return read(ctx, s.Store.Read())
}

// Update changes the settings.
func (s Store) Update(ctx context.Context, _ access.Admin, change Change) (updated Settings, err error) {
	err = s.Store.Administer(ctx, func(tx *db.Queries) error {
		old, err := read(ctx, tx)
		if err != nil {
			return err
		}
		updated = Settings{
			ConversationDays: *cmp.Or(change.ConversationDays, &old.ConversationDays),
			HistoryDays:      *cmp.Or(change.HistoryDays, &old.HistoryDays),
			AuditDays:        *cmp.Or(change.AuditDays, &old.AuditDays),
			Currency:         strings.ToUpper(strings.TrimSpace(*cmp.Or(change.Currency, &old.Currency))),
			SandboxScope:     *cmp.Or(change.SandboxScope, &old.SandboxScope),
			PipMirror:        strings.TrimSpace(*cmp.Or(change.PipMirror, &old.PipMirror)),
			NpmMirror:        strings.TrimSpace(*cmp.Or(change.NpmMirror, &old.NpmMirror)),
		}
		if err := cmp.Or(updated.check(), updated.checkMirrors(ctx, tx, old)); err != nil {
			return err
		}
		if err := tx.SaveSettings(ctx, db.SaveSettingsParams(updated)); err != nil {
			return fmt.Errorf("save the settings: %w", err)
		}
		return audit.Record(ctx, tx, audit.Act{Action: "settings.update", Details: audit.Details{
			"conversationDays": fmt.Sprint(updated.ConversationDays), "historyDays": fmt.Sprint(updated.HistoryDays),
			"auditDays": fmt.Sprint(updated.AuditDays), "currency": updated.Currency, "sandboxScope": updated.SandboxScope,
			"pipMirror": updated.PipMirror, "npmMirror": updated.NpmMirror,
		}})
	})
	return updated, err
}

func (s Settings) check() error {
	switch {
	case min(s.ConversationDays, s.HistoryDays, s.AuditDays) < 0 || max(s.ConversationDays, s.HistoryDays, s.AuditDays) > maxDays:
		return fault.New(fault.Invalid, "invalid_field", "days must be from 1 to %d, or zero to keep for ever", maxDays)
	case !currencyCode.MatchString(s.Currency):
		return fault.Field("currency", "not_a_currency", "currency must be three letters, such as USD")
	case !slices.Contains(policy.SandboxScopes, s.SandboxScope):
		return fault.New(fault.Invalid, "invalid_field", "sandboxScope must be one of %s", strings.Join(policy.SandboxScopes, ", "))
	}
	return nil
}

// checkMirrors passes one that has not changed, so that removing its host does not block every other setting.
func (s Settings) checkMirrors(ctx context.Context, q *db.Queries, old Settings) error {
	hosts, err := q.EgressHosts(ctx)
	if err == nil && s.PipMirror != old.PipMirror {
		err = policy.CheckMirror("pipMirror", s.PipMirror, hosts)
	}
	if err == nil && s.NpmMirror != old.NpmMirror {
		err = policy.CheckMirror("npmMirror", s.NpmMirror, hosts)
	}
	return err
}

func read(ctx context.Context, q *db.Queries) (Settings, error) {
	row, err := q.Installation(ctx)
	if err != nil {
		return Settings{}, fmt.Errorf("read the settings: %w", err)
	}
	return Settings{
		ConversationDays: row.ConversationDays, HistoryDays: row.HistoryDays, AuditDays: row.AuditDays, Currency: row.Currency, SandboxScope: row.SandboxScope,
		PipMirror: row.PipMirror, NpmMirror: row.NpmMirror,
	}, nil
}
