package profile

import (
	"context"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/model/provider"
	"warren/pkg/store"
	"warren/pkg/vault"
)

// keyName is what a model's key is called in the vault, a profile's or a user's own.
const keyName = "MODEL_KEY"

// Usable returns the profiles that the caller may use. If the default is not
// among them, the first is theirs.
func (c *Catalog) Usable(ctx context.Context) ([]Profile, error) {
	profiles, err := c.List(ctx)
	return usable(profiles), err
}

func usable(all []Profile) []Profile {
	profiles := slices.DeleteFunc(slices.Clone(all), func(p Profile) bool { return !p.Allowed })
	if len(profiles) > 0 && !slices.ContainsFunc(profiles, isDefault) {
		profiles[0].Default = true
	}
	return profiles
}

func isDefault(p Profile) bool { return p.Default }

// CheckChoice refuses an id that is neither empty, for the default, nor of a profile that the caller may use.
func (c *Catalog) CheckChoice(ctx context.Context, profileID string) error {
	if profileID == "" {
		return nil
	}
	profile, err := c.Get(ctx, profileID)
	switch {
	case fault.Is(err, fault.NotFound):
		return fault.New(fault.Invalid, "unknown_model", "that model does not exist, or has been removed; choose another")
	case profile.Embeds:
		return errCannotChat
	case err == nil && !profile.Allowed:
		return errNotAllowed
	}
	return err
}

var errCannotChat = fault.New(fault.Invalid, "unknown_model", "that is an embedding model, which only serves search; choose another")

var errNotAllowed = fault.New(fault.Forbidden, "model_not_allowed", "this model is limited to groups that you are not in; choose another, or ask an admin")

// Choice is a model that is ready to be called.
type Choice struct {
	provider.Config
	// Restricted means that leaving a group can take it away.
	Restricted bool
	// OwnKey means that the key is the user's, not the organisation's.
	OwnKey bool
}

// Choose returns the first of the preferred profiles that exists, or else the
// default, and then its fallback if the caller may use that. With no profile at
// all it returns nothing. A model that is not allowed is refused and not replaced,
// since it may have been chosen for where it keeps data.
func (c *Catalog) Choose(ctx context.Context, agent access.Agent, preferred ...string) ([]Choice, error) {
	setup, err := c.store.Setup(ctx)
	if err != nil {
		return nil, err
	}
	return c.ChooseIn(ctx, setup, agent, preferred...)
}

// ChooseIn is [Catalog.Choose] for a caller that has the setup.
func (c *Catalog) ChooseIn(ctx context.Context, setup *store.Setup, agent access.Agent, preferred ...string) ([]Choice, error) {
	all, err := c.allIn(ctx, setup)
	if all = slices.DeleteFunc(all, embeds); err != nil || len(all) == 0 {
		return nil, err
	}
	profiles := usable(all)
	chosen := slices.IndexFunc(profiles, isDefault)
	for _, profileID := range slices.Backward(preferred) {
		if index(all, profileID) >= 0 {
			chosen = index(profiles, profileID)
		}
	}
	if chosen < 0 {
		return nil, errNotAllowed
	}
	var choices []Choice
	for _, i := range []int{chosen, index(profiles, profiles[chosen].FallbackID)} {
		if i < 0 {
			continue
		}
		choice, err := c.withKey(ctx, agent, profiles[i])
		if err != nil {
			return nil, err
		}
		choices = append(choices, choice)
	}
	return choices, nil
}

// withKey prefers the user's own key. Whoever holds a key can read its prompts in
// the provider's logs, so it is not used with a definition that is hidden from
// them, and no agent's key is ever used with someone's conversation.
func (c *Catalog) withKey(ctx context.Context, agent access.Agent, profile Profile) (choice Choice, err error) {
	choice = Choice{Config: profile.Config, Restricted: profile.Terms.Restricted}
	if profile.HasKey && agent.Level() >= access.Fork {
		choice.APIKey, err = c.vault.Open(ctx, vault.OfUser(agent.Principal()), keyName, profile.Address())
	}
	if choice.OwnKey = choice.APIKey != ""; !choice.OwnKey && err == nil {
		choice.APIKey, err = c.keyOf(ctx, profile)
	}
	return choice, err
}

func (c *Catalog) keyOf(ctx context.Context, profile Profile) (string, error) {
	for _, config := range c.flags {
		if config.ID == profile.ID {
			return config.APIKey, nil
		}
	}
	if !profile.HasKey {
		return "", nil
	}
	return c.vault.Open(ctx, vault.OfModel(profile.ID), keyName, profile.Address())
}
