// Package websearch is the provider that an admin has chosen for searching the web.
package websearch

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/net/http/httpguts"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vault"
)

const keyName = "SEARCH_KEY"

// Config is a provider, and where it is. The zero value is none.
type Config struct {
	Provider, URL string
	// Key is empty until [Store.Complete].
	Key string
}

// Origin is where queries are sent.
func (c Config) Origin() string {
	origin, _ := egress.Origin(c.URL) // Complete has checked it.
	return origin
}

// Store keeps the choice.
type Store struct {
	Store *store.Store
	Vault *vault.Vault
}

// Get returns the choice, without its key.
func (s Store) Get(ctx context.Context) (Config, error) {
	setup, err := s.Store.Setup(ctx)
	if err != nil {
		return Config{}, err
	}
	return In(setup), nil
}

// In is [Store.Get] for a caller that has the setup.
func In(setup *store.Setup) Config {
	return Config{Provider: setup.SearchProvider, URL: setup.SearchURL}
}

// Complete checks a config, and fills in its usual address and the key that was saved for its host.
func (s Store) Complete(ctx context.Context, c Config) (_ Config, err error) {
	kind, known := providers[c.Provider]
	if !known {
		return c, invalid("provider must be searxng or brave")
	}
	// People paste the address of the search itself, too.
	c.URL = strings.TrimSuffix(strings.TrimRight(cmp.Or(strings.TrimSpace(c.URL), kind.url), "/"), kind.path)
	if c.Key = strings.TrimSpace(c.Key); c.Origin() == "" || !strings.Contains(c.URL, "://") || strings.ContainsAny(c.URL, "?#") {
		return c, invalid("url must be like https://search.example.com, without a user name or a query")
	}
	if kind.keyHeader == "" {
		c.Key = ""
		return c, nil
	}
	if c.Key == "" {
		if c.Key, err = s.Vault.Open(ctx, vault.OfWebSearch(), keyName, c.URL); err != nil {
			return c, err
		}
	}
	if c.Key == "" || !httpguts.ValidHeaderFieldValue(c.Key) {
		return c, invalid("apiKey is required, in one line; one that was saved goes only to the host that it was saved for")
	}
	return c, nil
}

// Save chooses a provider.
func (s Store) Save(ctx context.Context, _ access.Admin, c Config) (Config, error) {
	c, err := s.Complete(ctx, c)
	if err != nil {
		return Config{}, err
	}
	err = s.Store.Administer(ctx, func(tx *db.Queries) error {
		if err := vault.OfWebSearch().Erase(ctx, tx); err != nil {
			return err
		}
		if c.Key != "" {
			if _, err := s.Vault.Put(ctx, tx, vault.OfWebSearch(), vault.Entry{Name: keyName, Address: c.URL, Value: c.Key}); err != nil {
				return err
			}
		}
		if err := tx.SaveWebSearch(ctx, db.SaveWebSearchParams{Provider: c.Provider, URL: c.URL}); err != nil {
			return fmt.Errorf("save the provider of web search: %w", err)
		}
		return audit.Record(ctx, tx, audit.Act{Action: "search.save", TargetName: c.Origin(), Details: audit.Details{"provider": c.Provider}})
	})
	return Config{Provider: c.Provider, URL: c.URL}, err
}

// Delete removes the provider, if there is one.
func (s Store) Delete(ctx context.Context, _ access.Admin) error {
	return s.Store.Administer(ctx, func(tx *db.Queries) error {
		if deleted, err := tx.DeleteWebSearch(ctx); err != nil || deleted == 0 {
			return err
		}
		if err := vault.OfWebSearch().Erase(ctx, tx); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "search.delete"})
	})
}

func invalid(format string, args ...any) error {
	return fault.New(fault.Invalid, "invalid_field", format, args...)
}
