// Package group keeps the groups that grants, models and limits can be for.
package group

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
)

const maxNameLength = 200

// Group is a named set of users.
type Group struct {
	ID, Name string
	// SSOName is the value of the groups claim that makes a member, or empty.
	SSOName string
	Members int
	// Cursor is where a list continues after this group.
	Cursor string
}

// Groups is every group.
type Groups struct {
	Store *store.Store
}

// Create adds a group.
func (g Groups) Create(ctx context.Context, _ access.Admin, name, ssoName string) (Group, error) {
	row := db.UserGroup{ID: id.New(), Name: name, SSOName: ssoName}
	err := g.Store.Administer(ctx, func(tx *db.Queries) error {
		if err := check(ctx, tx, &row); err != nil {
			return err
		}
		return create(ctx, tx, row)
	})
	return fromRow(db.GroupRow{UserGroup: row}), err
}

func create(ctx context.Context, tx *db.Queries, row db.UserGroup) error {
	if err := tx.CreateGroup(ctx, db.CreateGroupParams(row)); err != nil {
		return fmt.Errorf("create a group: %w", err)
	}
	return audit.Record(ctx, tx, audit.Act{Action: "group.create", TargetID: row.ID, Details: audit.Details{"ssoName": row.SSOName}})
}

// Get returns a group.
func (g Groups) Get(ctx context.Context, _ access.Admin, groupID string) (Group, error) {
	row, err := store.Find(ctx, "group", groupID, g.Store.Read().Group)
	return fromRow(row), err
}

// List returns the groups that match a query and whose Cursor comes after the one given.
func (g Groups) List(ctx context.Context, _ access.Admin, query, after string, most int) ([]Group, error) {
	pattern, err := store.Containing(query)
	if err != nil {
		return nil, err
	}
	rows, err := g.Store.Read().Groups(ctx, db.GroupsParams{Pattern: pattern, After: after, Most: int32(most)})
	return store.Convert("groups", rows, err, func(row db.GroupsRow) Group { return fromRow(db.GroupRow(row)) })
}

// Search is what any user may know of groups.
func (g Groups) Search(ctx context.Context, query string, most int) ([]subject.Subject, error) {
	pattern, err := store.Containing(query)
	if err != nil {
		return nil, err
	}
	rows, err := g.Store.Read().SearchGroups(ctx, db.SearchGroupsParams{Pattern: pattern, ExactKey: store.Fold(strings.TrimSpace(query)), Most: int32(most)})
	return store.Convert("groups", rows, err, func(row db.UserGroup) subject.Subject {
		return subject.Subject{ID: row.ID, Kind: subject.Group, Name: row.Name}
	})
}

// Update changes the fields that are not nil. Whoever was a member only by the old claim stops being one.
func (g Groups) Update(ctx context.Context, admin access.Admin, groupID string, name, ssoName *string) (Group, error) {
	err := g.change(ctx, groupID, func(tx *db.Queries, old db.UserGroup) error {
		row := db.UserGroup{ID: groupID, Name: *cmp.Or(name, &old.Name), SSOName: *cmp.Or(ssoName, &old.SSOName)}
		if err := check(ctx, tx, &row); err != nil {
			return err
		}
		if row.SSOName != old.SSOName {
			if err := tx.RemoveClaimedMembers(ctx, groupID); err != nil {
				return err
			}
		}
		if err := audit.Record(ctx, tx, audit.Act{Action: "group.update", TargetID: groupID, Details: audit.Details{"name": row.Name, "ssoName": row.SSOName}}); err != nil {
			return err
		}
		return tx.UpdateGroup(ctx, db.UpdateGroupParams(row))
	})
	if err != nil {
		return Group{}, err
	}
	return g.Get(ctx, admin, groupID)
}

// Delete removes a group, and whatever was for it.
func (g Groups) Delete(ctx context.Context, _ access.Admin, groupID string) error {
	return g.change(ctx, groupID, func(tx *db.Queries, _ db.UserGroup) error {
		if err := audit.Record(ctx, tx, audit.Act{Action: "group.delete", TargetID: groupID}); err != nil {
			return err
		}
		return tx.DeleteGroup(ctx, groupID)
	})
}

func (g Groups) change(ctx context.Context, groupID string, fn func(*db.Queries, db.UserGroup) error) error {
	return g.Store.Administer(ctx, func(tx *db.Queries) error {
		row, err := store.Find(ctx, "group", groupID, tx.Group)
		if err != nil {
			return err
		}
		if err := fn(tx, row.UserGroup); err != nil {
			return fmt.Errorf("change group %s: %w", groupID, err)
		}
		return nil
	})
}

// check completes a row, and refuses names that another group has.
func check(ctx context.Context, tx *db.Queries, row *db.UserGroup) error {
	row.Name, row.SSOName = strings.TrimSpace(row.Name), strings.TrimSpace(row.SSOName)
	row.NameKey = store.Fold(row.Name)
	if err := cmp.Or(fault.CheckLine("name", row.Name, 1, maxNameLength), fault.CheckLine("ssoName", row.SSOName, 0, maxNameLength)); err != nil {
		return err
	}
	if holder, err := orNone(tx.GroupByName(ctx, row.NameKey)); err != nil || holder != "" && holder != row.ID {
		return cmp.Or(err, fault.New(fault.Conflict, "group_name_taken", "there is already a group named %s", row.Name))
	}
	if holder, err := orNone(tx.GroupBySSOName(ctx, row.SSOName)); err != nil || holder != "" && holder != row.ID {
		return cmp.Or(err, fault.New(fault.Conflict, "sso_name_mapped", "another group already follows %s; clear that first", row.SSOName))
	}
	return nil
}

func orNone(groupID string, err error) (string, error) { return groupID, store.UnlessNoRows(err) }

func fromRow(row db.GroupRow) Group {
	group := row.UserGroup
	return Group{ID: group.ID, Name: group.Name, SSOName: group.SSOName, Members: int(row.Members), Cursor: group.NameKey}
}
