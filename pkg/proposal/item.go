package proposal

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// maxTitled is how many items a title names.
const maxTitled = 3

// itemsOf groups files into skills, and leaves the rest to themselves. The outermost folder with a SKILL.md is the skill.
func itemsOf(proposalID string, files []workspace.Reference) (items []db.ProposedItem) {
	for _, file := range files {
		item := db.ProposedItem{ProposalID: proposalID, OwnPath: file.Path, MainPath: file.Path}
		if folder := path.Dir(file.Path); strings.HasPrefix(folder, agentfile.SkillsFolder+"/") && strings.EqualFold(path.Base(file.Path), agentfile.SkillFile) {
			item.OwnPath = folder
		}
		if !slices.ContainsFunc(items, func(outer db.ProposedItem) bool { return vfs.Within(item.OwnPath, outer.OwnPath) }) {
			items = append(slices.DeleteFunc(items, func(inner db.ProposedItem) bool { return vfs.Within(inner.OwnPath, item.OwnPath) }), item)
		}
	}
	return items
}

func titleOf(items []db.ProposedItem) string {
	var names []string
	for _, item := range items[:min(len(items), maxTitled)] {
		names = append(names, path.Base(item.OwnPath))
	}
	if len(items) > maxTitled {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

func saveItems(ctx context.Context, tx *db.Queries, items ...db.ProposedItem) error {
	for _, item := range items {
		if err := tx.SaveProposedItem(ctx, db.SaveProposedItemParams(item)); err != nil {
			return fmt.Errorf("save an item of proposal %s: %w", item.ProposalID, err)
		}
	}
	return nil
}

// repoint follows the main file of each of a proposal's items through an edit that leaves some files.
// One that is left out is lost for good, so that no other file can pass for it by taking its name.
func repoint(ctx context.Context, tx *db.Queries, proposalID string, edit Edit, left []workspace.Reference) error {
	items, err := tx.ProposedItems(ctx, proposalID)
	if err != nil {
		return err
	}
	for i, item := range items {
		if items[i].MainPath = edit.moved(item.MainPath); indexOf(left, items[i].MainPath) < 0 {
			items[i].MainPath = ""
		}
	}
	return saveItems(ctx, tx, items...)
}

// originOf is what an item's main file is known by in the definition, whatever becomes of its name and its text.
func originOf(item db.ProposedItem) string {
	return item.ProposalID + "/" + item.MainPath
}

// markOrigins gives an origin to those of the changes that add a main file.
func markOrigins(ctx context.Context, tx *db.Queries, proposalID string, changes []vfs.Change) error {
	items, err := tx.ProposedItems(ctx, proposalID)
	for _, item := range items {
		if i := slices.IndexFunc(changes, func(change vfs.Change) bool { return change.Path == item.MainPath }); i >= 0 {
			changes[i].To.Origin = originOf(item)
		}
	}
	return err
}

func copyOf(row db.Proposal, item db.ProposedItem) workspace.Copy {
	return workspace.Copy{AgentID: row.AgentID, UserID: row.AuthorID, Path: item.OwnPath, Pin: row.ID + "/" + item.OwnPath}
}

func indexOf(files []workspace.Reference, path string) int {
	return slices.IndexFunc(files, func(file workspace.Reference) bool { return file.Path == path })
}
