package backup

import (
	"math"
	"slices"

	"warren/pkg/store"
)

// local tables tell of one installation's processes and blob store, and would be
// wrong in another. A backup leaves them out, and a restore leaves them alone.
// It holds every other table, so a new one needs no code here.
var local = []string{
	"backups", "chores", "collections", "connected_commands", "held_packages", "model_gates", "runners", "sandboxes", "unreferenced_blobs",
}

// remade tables name blobs that Warren makes again if they are missing.
var remade = []string{"derived_blobs", "saved_indexes"}

func isKept(table store.Table) bool { return !slices.Contains(local, table.Name) }

func keptTables(schema *store.Scratch) []store.Table {
	return slices.DeleteFunc(slices.Clone(schema.Tables), func(table store.Table) bool { return !isKept(table) })
}

func keptBlobSources(schema *store.Scratch) []string {
	return slices.DeleteFunc(slices.Clone(schema.BlobSources), func(name string) bool { return slices.Contains(local, name) })
}

// unusedRows is the most that a table has from Warren starting and its first admin signing in.
func unusedRows(table store.Table) int64 {
	switch table.Name {
	case "installation", "rules", "users":
		return 1
	case "audit_entries", "failed_jobs", "login_failures", "logins":
		return math.MaxInt32
	}
	return 0
}
