package profile

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// PostgreSQL fails a statement in which a cost is too small to hold, and with it the run.
	minPrice, maxPrice = 1e-9, 1e9
	maxGroups          = 200
)

// Terms are what a model costs and who may use it.
type Terms struct {
	// Prices are for a million tokens. A cache price of zero means the input price.
	InputPrice, OutputPrice, CacheReadPrice, CacheWritePrice float64
	// Restricted limits the model to the members of GroupIDs, even if there are none.
	Restricted bool
	GroupIDs   []string
}

func (t Terms) check() error {
	for _, price := range []float64{t.InputPrice, t.OutputPrice, t.CacheReadPrice, t.CacheWritePrice} {
		if inRange := price == 0 || price >= minPrice && price <= maxPrice; !inRange {
			return fault.New(fault.Invalid, "invalid_field", "a price must be 0, or from %.9f to %.0f", minPrice, maxPrice)
		}
	}
	if len(t.GroupIDs) > maxGroups {
		return fault.New(fault.Invalid, "invalid_field", "a model can be limited to at most %d groups", maxGroups)
	}
	return nil
}

// SetTerms replaces a profile's terms. Naming a group restricts it.
func (c *Catalog) SetTerms(ctx context.Context, _ access.Admin, profileID string, terms Terms) (Profile, error) {
	profile, err := c.Get(ctx, profileID)
	if err == nil {
		err = terms.check()
	}
	if err != nil {
		return Profile{}, err
	}
	row := db.CreateModelTermsParams{
		ModelID: profileID, Restricted: terms.Restricted || len(terms.GroupIDs) > 0,
		InputPrice: terms.InputPrice, OutputPrice: terms.OutputPrice, CacheReadPrice: terms.CacheReadPrice, CacheWritePrice: terms.CacheWritePrice,
	}
	err = c.change(ctx, profileID, func(tx *db.Queries) error {
		if err := tx.DeleteModelTerms(ctx, profileID); err != nil {
			return err
		}
		if err := tx.CreateModelTerms(ctx, row); err != nil {
			return err
		}
		names := make([]string, len(terms.GroupIDs))
		for i, groupID := range terms.GroupIDs {
			group, err := store.Find(ctx, "group", groupID, tx.Group)
			if err != nil {
				return err
			}
			names[i] = group.UserGroup.Name
			if err := tx.AddModelGroup(ctx, db.AddModelGroupParams{ModelID: profileID, GroupID: groupID}); err != nil {
				return err
			}
		}
		return audit.Record(ctx, tx, audit.Act{Action: "model.terms", TargetID: profileID, TargetName: profile.Name, Details: audit.Details{
			"inputPrice": fmt.Sprint(row.InputPrice), "outputPrice": fmt.Sprint(row.OutputPrice),
			"restricted": strconv.FormatBool(row.Restricted), "groups": strings.Join(names, ", "),
		}})
	})
	if err != nil {
		return Profile{}, err
	}
	return c.Get(ctx, profileID)
}

func termsIn(setup *store.Setup, profileID string) (terms Terms) {
	for _, row := range setup.Terms {
		stored := row.ModelTerm
		if stored.ModelID != profileID {
			continue
		}
		terms = Terms{
			InputPrice: stored.InputPrice, OutputPrice: stored.OutputPrice, CacheReadPrice: stored.CacheReadPrice, CacheWritePrice: stored.CacheWritePrice,
			Restricted: stored.Restricted, GroupIDs: terms.GroupIDs,
		}
		if row.GroupID.Valid {
			terms.GroupIDs = append(terms.GroupIDs, row.GroupID.String)
		}
	}
	return terms
}

// markAllowed says of each profile what its terms mean for the caller.
func (c *Catalog) markAllowed(ctx context.Context, profiles []Profile) (err error) {
	var groups []string
	if slices.ContainsFunc(profiles, func(p Profile) bool { return p.Terms.Restricted }) {
		if groups, err = c.store.Read().GroupsForModels(ctx, access.Anyone(ctx).ID); err != nil {
			return fmt.Errorf("read the caller's groups: %w", err)
		}
	}
	isMember := func(groupID string) bool { return slices.Contains(groups, groupID) }
	for i, profile := range profiles {
		profiles[i].Allowed = !profile.Terms.Restricted || slices.ContainsFunc(profile.Terms.GroupIDs, isMember)
	}
	return nil
}
