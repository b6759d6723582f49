// Package profile keeps the models that an installation can use, what they cost
// and who may use them. Their keys are in the vault.
package profile

import (
	"context"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/model/provider"
	"warren/pkg/store"
	"warren/pkg/vault"
)

// The ids of the profiles that come from --model and --embedding-model, and the
// environment. They are never stored, so neither are their keys.
const (
	FlagID          = "flag"
	EmbeddingFlagID = "flag-embedding"
)

// Profile is a named model and how to reach it.
type Profile struct {
	Name string
	// Config has the profile's ID. Its APIKey is always empty.
	provider.Config
	FallbackID string
	HasKey     bool
	// Default marks one chat model, and the embedding model that is used.
	Default bool
	// Vision marks the one that reads scans and pictures.
	Vision bool
	Terms  Terms
	// Allowed means that the caller may use it.
	Allowed bool
}

// FromFlag means that it can only be changed where the server is started.
func (p Profile) FromFlag() bool { return p.ID == FlagID || p.ID == EmbeddingFlagID }

// Catalog is every profile.
type Catalog struct {
	store *store.Store
	vault *vault.Vault
	flags []provider.Config
}

// NewCatalog returns the profiles in st, after those from flags.
func NewCatalog(st *store.Store, secrets *vault.Vault, flags ...provider.Config) *Catalog {
	c := &Catalog{store: st, vault: secrets}
	for _, config := range flags {
		if config.ID = FlagID; config.Embeds {
			config.ID = EmbeddingFlagID
		}
		c.flags = append(c.flags, config)
	}
	return c
}

// List returns the chat models, oldest first. The default is the one that an admin chose, or else the first.
func (c *Catalog) List(ctx context.Context) ([]Profile, error) {
	all, err := c.All(ctx)
	return slices.DeleteFunc(all, embeds), err
}

func embeds(p Profile) bool { return p.Embeds }

// All is List with the embedding models.
func (c *Catalog) All(ctx context.Context) ([]Profile, error) {
	setup, err := c.store.Setup(ctx)
	if err != nil {
		return nil, err
	}
	return c.allIn(ctx, setup)
}

func (c *Catalog) allIn(ctx context.Context, setup *store.Setup) ([]Profile, error) {
	var profiles []Profile
	for _, config := range c.flags {
		hasKey := config.APIKey != ""
		config.APIKey = ""
		profiles = append(profiles, Profile{Name: config.Model, Config: config, HasKey: hasKey})
	}
	for _, row := range setup.Models {
		profiles = append(profiles, Profile{
			Name: row.Name, FallbackID: row.FallbackID, HasKey: row.HasKey,
			Config: provider.Config{
				ID: row.ID, Provider: row.Provider, Model: row.Model, BaseURL: row.BaseURL, Embeds: row.Embeds,
				ContextWindow: int(row.ContextWindow), MaxOutputTokens: int(row.MaxOutputTokens), MaxRuns: int(row.MaxRuns),
			},
		})
	}

	chosen := slices.IndexFunc(profiles, func(p Profile) bool { return !p.Embeds })
	embedder := slices.IndexFunc(profiles, embeds)
	chosen = max(chosen, index(profiles, setup.DefaultModelID))
	for i := range profiles {
		profiles[i].Default, profiles[i].Vision = i == chosen || i == embedder, profiles[i].ID == setup.VisionModelID
		if index(profiles, profiles[i].FallbackID) < 0 {
			profiles[i].FallbackID = ""
		}
		profiles[i].Terms = termsIn(setup, profiles[i].ID)
	}
	return profiles, c.markAllowed(ctx, profiles)
}

// Get returns one profile, of either kind.
func (c *Catalog) Get(ctx context.Context, profileID string) (Profile, error) {
	profiles, err := c.All(ctx)
	if err != nil {
		return Profile{}, err
	}
	i := index(profiles, profileID)
	if i < 0 {
		return Profile{}, fault.Missing("model")
	}
	return profiles[i], nil
}

func index(profiles []Profile, profileID string) int {
	return slices.IndexFunc(profiles, func(p Profile) bool { return p.ID == profileID })
}
