package profile

import (
	"context"

	"warren/pkg/model/provider"
)

// Defaults returns the default chat and embedding models and the vision model, each with
// the organisation's key. It is for an operator's shell, and checks no access.
func (c *Catalog) Defaults(ctx context.Context) ([]provider.Config, error) {
	all, err := c.All(ctx)
	if err != nil {
		return nil, err
	}
	var defaults []provider.Config
	for _, profile := range all {
		if !profile.Default && !profile.Vision {
			continue
		}
		if profile.APIKey, err = c.keyOf(ctx, profile); err != nil {
			return nil, err
		}
		defaults = append(defaults, profile.Config)
	}
	return defaults, nil
}
