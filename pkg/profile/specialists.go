package profile

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/model/provider"
	"warren/pkg/store/db"
)

// Specialists are the models that work on files rather than answer people. One that is missing has no ID.
type Specialists struct {
	Embedding, Vision provider.Config
}

// Specialists returns those that the caller may use, always with the organisation's keys.
func (c *Catalog) Specialists(ctx context.Context) (found Specialists, _ error) {
	profiles, err := c.All(ctx)
	for _, profile := range profiles {
		switch {
		case err != nil, !profile.Allowed:
		case profile.Embeds && profile.Default:
			found.Embedding = profile.Config
			found.Embedding.APIKey, err = c.keyOf(ctx, profile)
		case profile.Vision:
			found.Vision = profile.Config
			found.Vision.APIKey, err = c.keyOf(ctx, profile)
		}
	}
	return found, err
}

// SetVision chooses the profile that reads scans and pictures. An empty id means none.
func (c *Catalog) SetVision(ctx context.Context, _ access.Admin, profileID string) (err error) {
	var profile Profile
	if profileID != "" {
		if profile, err = c.Get(ctx, profileID); err != nil {
			return err
		}
	}
	if profile.Embeds {
		return errCannotChat
	}
	return c.change(ctx, profileID, func(tx *db.Queries) error {
		if err := tx.SetVisionModel(ctx, profileID); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "model.vision", TargetID: profileID, TargetName: profile.Name})
	})
}
