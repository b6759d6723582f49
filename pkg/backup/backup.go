// Package backup writes an installation to one encrypted stream while it serves,
// and restores such a stream into any database and blob store. A backup is of one
// moment, and a restore takes effect whole or not at all.
//
// docs/backup.md describes the format. Every later release must read it.
package backup

import (
	"time"

	"warren/pkg/blob"
	"warren/pkg/store"
)

// format is raised when a reader of the last one would misread a backup.
const format = 1

// The names in the archive, in their order there.
const (
	manifestName = "manifest.json"
	tablesFolder = "tables/"
	blobsFolder  = "blobs/"
	summaryName  = "summary.json"
)

// Installation is where one keeps its data.
type Installation struct {
	Store *store.Store
	Blobs blob.Store
}

// Manifest opens a backup.
type Manifest struct {
	Format int `json:"format"`
	// Schema is the number of the last migration that the database had.
	Schema int64 `json:"schema"`
	// Warren is the version that wrote it.
	Warren string    `json:"warren"`
	Taken  time.Time `json:"taken"`
}

// Summary ends a backup, and says what it holds.
type Summary struct {
	Rows      int64 `json:"rows"`
	Blobs     int64 `json:"blobs"`
	BlobBytes int64 `json:"blobBytes"`
	// Missing counts the blobs of files that the store had lost.
	Missing int64 `json:"missing"`
}
