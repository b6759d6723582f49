// Package profile keeps the models that an installation can use. A key goes in
// and is used, but never comes out again, and is bound to the address that it
// was saved for.
package profile

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/model/provider"
	"warren/pkg/secret"
	"warren/pkg/store"
)

// FlagID is the id of the profile that comes from --model and the environment.
// It is never stored, so neither is its key.
const FlagID = "flag"

// Profile is a named model and how to reach it.
type Profile struct {
	Name string
	// Config has the profile's ID. Its APIKey is always empty.
	provider.Config
	FallbackID string
	HasKey     bool
	Default    bool

	sealedKey []byte
}

// Catalog is every profile.
type Catalog struct {
	store *store.Store
	box   *secret.Box
	flag  *provider.Config
}

// NewCatalog returns the profiles in st, after the one from the flag if that is not nil.
func NewCatalog(st *store.Store, key secret.Key, flag *provider.Config) *Catalog {
	return &Catalog{store: st, box: secret.NewBox(key), flag: flag}
}

// List returns the profiles, oldest first. The default is the one that an admin
// chose, or else the first.
func (c *Catalog) List(ctx context.Context) ([]Profile, error) {
	rows, err := c.store.Read().ModelProfiles(ctx)
	if err != nil {
		return nil, fmt.Errorf("list model profiles: %w", err)
	}
	var profiles []Profile
	if c.flag != nil {
		config := *c.flag
		config.ID, config.APIKey = FlagID, ""
		profiles = append(profiles, Profile{Name: config.Model, Config: config, HasKey: c.flag.APIKey != ""})
	}
	for _, row := range rows {
		profiles = append(profiles, Profile{
			Name: row.Name, FallbackID: row.FallbackID, HasKey: len(row.SealedKey) > 0, sealedKey: row.SealedKey,
			Config: provider.Config{
				ID: row.ID, Provider: row.Provider, Model: row.Model, BaseURL: row.BaseURL,
				ContextWindow: int(row.ContextWindow), MaxOutputTokens: int(row.MaxOutputTokens), MaxRuns: int(row.MaxRuns),
			},
		})
	}

	chosen := 0
	if len(profiles) > 1 {
		installation, err := c.store.Read().Installation(ctx)
		if err != nil {
			return nil, fmt.Errorf("read the default model: %w", err)
		}
		chosen = max(0, index(profiles, installation.DefaultModelID))
	}
	for i := range profiles {
		profiles[i].Default = i == chosen
		if index(profiles, profiles[i].FallbackID) < 0 {
			profiles[i].FallbackID = ""
		}
	}
	return profiles, nil
}

// Get returns one profile.
func (c *Catalog) Get(ctx context.Context, profileID string) (Profile, error) {
	profiles, err := c.List(ctx)
	if err != nil {
		return Profile{}, err
	}
	i := index(profiles, profileID)
	if i < 0 {
		return Profile{}, fault.Missing("model")
	}
	return profiles[i], nil
}

// CheckChoice refuses an id that is neither empty, for the default, nor a profile's.
func (c *Catalog) CheckChoice(ctx context.Context, profileID string) error {
	if profileID == "" {
		return nil
	}
	_, err := c.Get(ctx, profileID)
	if fault.Is(err, fault.NotFound) {
		return fault.New(fault.Invalid, "unknown_model", "that model does not exist, or has been removed; choose another")
	}
	return err
}

// Choose returns the first of the preferred profiles that exists, or else the
// default, and then its fallback if it has one. They come with their keys. With
// no profile at all it returns nothing.
func (c *Catalog) Choose(ctx context.Context, preferred ...string) ([]provider.Config, error) {
	profiles, err := c.List(ctx)
	if err != nil || len(profiles) == 0 {
		return nil, err
	}
	chosen := slices.IndexFunc(profiles, func(p Profile) bool { return p.Default })
	for _, profileID := range slices.Backward(preferred) {
		if i := index(profiles, profileID); i >= 0 {
			chosen = i
		}
	}
	var configs []provider.Config
	for _, i := range []int{chosen, index(profiles, profiles[chosen].FallbackID)} {
		if i < 0 {
			continue
		}
		config := profiles[i].Config
		if config.APIKey, err = c.keyOf(profiles[i]); err != nil {
			return nil, err
		}
		configs = append(configs, config)
	}
	return configs, nil
}

func (c *Catalog) keyOf(profile Profile) (string, error) {
	switch {
	case profile.ID == FlagID:
		return c.flag.APIKey, nil
	case !profile.HasKey:
		return "", nil
	}
	return c.box.Open(profile.sealedKey, destination(profile.Config))
}

func destination(config provider.Config) string {
	return config.Provider + " " + config.BaseURL
}

func index(profiles []Profile, profileID string) int {
	return slices.IndexFunc(profiles, func(p Profile) bool { return p.ID == profileID })
}
