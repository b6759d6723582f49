package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
)

// maxGrants lets an agent's grants be one page.
const maxGrants = 1000

// Grant gives a user, a group or everyone a level.
type Grant struct {
	ID      string
	Subject subject.Subject
	Level   access.Level
}

// Share sets a subject's level, and publishes an agent that has never been.
func (c *Catalog) Share(ctx context.Context, agent access.Agent, choice subject.Choice, level access.Level) (grant Grant, err error) {
	err = c.change(ctx, agent, access.Own, func(tx *db.Queries, agent access.Agent) error {
		whom, err := choice.Resolve(ctx, tx)
		if err != nil {
			return err
		}
		if whom.ID == agent.Owner() {
			return fault.New(fault.Invalid, "grant_to_owner", "the owner has every level already")
		}
		grant, err = c.grant(ctx, tx, agent, whom, level)
		return err
	})
	return grant, err
}

func (c *Catalog) grant(ctx context.Context, tx *db.Queries, agent access.Agent, whom subject.Subject, level access.Level) (Grant, error) {
	if err := c.publishFirst(ctx, tx, agent); err != nil {
		return Grant{}, err
	}
	row := db.SaveGrantParams{ID: id.New(), AgentID: agent.ID(), Subject: whom.Key(), Level: int32(level)}
	if whom.Kind == subject.Group {
		row.GroupID = store.Reference(whom.ID)
	} else {
		row.UserID = store.Reference(whom.ID)
	}
	grantID, err := tx.SaveGrant(ctx, row)
	if err != nil {
		return Grant{}, fmt.Errorf("save a grant: %w", err)
	}
	if all, err := grants(ctx, tx, agent); err != nil || len(all) > maxGrants {
		return Grant{}, cmp.Or(err, fault.New(fault.Conflict, "too_many_grants", "an agent may have at most %d grants; share it with a group", maxGrants))
	}
	grant := Grant{ID: grantID, Subject: whom, Level: level}
	return grant, grant.record(ctx, tx, "grant.set", agent)
}

// Revoke deletes a grant. Runs and streams that rested on it notice by themselves.
func (c *Catalog) Revoke(ctx context.Context, agent access.Agent, grantID string) error {
	return c.change(ctx, agent, access.Own, func(tx *db.Queries, agent access.Agent) error {
		all, err := grants(ctx, tx, agent)
		i := slices.IndexFunc(all, func(grant Grant) bool { return grant.ID == grantID })
		if err != nil || i < 0 {
			return cmp.Or(err, fault.Missing("grant"))
		}
		if err := tx.DeleteGrant(ctx, db.DeleteGrantParams{AgentID: agent.ID(), Subject: all[i].Subject.Key()}); err != nil {
			return err
		}
		return all[i].record(ctx, tx, "grant.revoke", agent)
	})
}

func (g Grant) record(ctx context.Context, tx *db.Queries, action string, agent access.Agent) error {
	return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: agent.ID(), Details: audit.Details{
		"kind": g.Subject.Kind, "subject": g.Subject.Name, "level": g.Level.String(),
	}})
}

// Grants returns an agent's grants, oldest first.
func (c *Catalog) Grants(ctx context.Context, agent access.Agent) ([]Grant, error) {
	return grants(ctx, c.store.Read(), agent)
}

func grants(ctx context.Context, q *db.Queries, agent access.Agent) ([]Grant, error) {
	if err := agent.Need(access.Own); err != nil {
		return nil, err
	}
	rows, err := q.Grants(ctx, agent.ID())
	return store.Convert("grants", rows, err, func(row db.GrantsRow) Grant {
		grant := Grant{ID: row.Grant.ID, Level: access.Level(row.Grant.Level), Subject: subject.Subject{Kind: subject.Everyone, Name: subject.Everyone}}
		switch {
		case row.Grant.GroupID.Valid:
			grant.Subject = subject.Subject{ID: row.Grant.Subject, Kind: subject.Group, Name: row.GroupName.String}
		case row.Grant.UserID.Valid:
			grant.Subject = subject.OfUser(db.User{ID: row.Grant.Subject, Username: row.Username.String, DisplayName: row.DisplayName.String, Service: row.Service.Bool})
		}
		return grant
	})
}

// Access is one user's level, and the grants that reach them.
type Access struct {
	User    subject.Subject
	Level   access.Level
	Through []Grant
	// Cursor is where a list continues after this user.
	Cursor string
}

// Access lists the users who may use an agent, match a query, and whose Cursor comes after the one given.
func (c *Catalog) Access(ctx context.Context, agent access.Agent, query, after string, most int) ([]Access, error) {
	all, err := c.Grants(ctx, agent)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(all, func(a, b Grant) int { return cmp.Compare(b.Level, a.Level) })
	pattern, err := store.Containing(query)
	if err != nil {
		return nil, err
	}
	rows, err := c.store.Read().UsersWithAccess(ctx, db.UsersWithAccessParams{AgentID: agent.ID(), Pattern: pattern, After: after, Most: int32(most)})
	if err != nil {
		return nil, fmt.Errorf("list who has access to agent %s: %w", agent.ID(), err)
	}
	users := make([]Access, len(rows))
	for i, row := range rows {
		memberships, err := c.store.Read().MembershipsOf(ctx, row.User.ID)
		if err != nil {
			return nil, fmt.Errorf("list the groups of user %s: %w", row.User.ID, err)
		}
		is := map[string]bool{row.User.ID: true, subject.Everyone: !row.User.Service}
		for _, membership := range memberships {
			is[membership.GroupID] = true
		}
		through := slices.DeleteFunc(slices.Clone(all), func(grant Grant) bool { return !is[grant.Subject.Key()] })
		users[i] = Access{User: subject.OfUser(row.User), Level: access.Level(row.Level), Through: through, Cursor: row.User.UsernameKey}
	}
	return users, nil
}
