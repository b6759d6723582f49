package workspace

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"warren/pkg/blob"
	"warren/pkg/id"
	"warren/pkg/store"
)

const markersFolder = "installations"

// Pair checks that a database and a blob store belong together, and marks an
// unused store as this database's. With the wrong database every blob would look
// like garbage, and with the wrong store every file would be missing.
func Pair(ctx context.Context, st *store.Store, blobs blob.Store) error {
	installation, err := st.Write().NameInstallation(ctx, id.New())
	if err != nil {
		return fmt.Errorf("name the installation: %w", err)
	}
	marker := markersFolder + "/" + installation
	// Look at the files first: a replica that has written one had put the marker before.
	hasFiles, err := st.Read().HasFiles(ctx)
	if err != nil {
		return fmt.Errorf("look for files: %w", err)
	}
	if marked, err := findMarker(ctx, blobs, marker); marked || err != nil {
		return err
	}
	if hasFiles {
		return errors.New("this is not where the database's files are stored")
	}
	putErr := blobs.Put(ctx, marker, strings.NewReader("This store holds the files of a Warren installation.\n"))
	// Another replica may have been first, or another installation.
	if marked, err := findMarker(ctx, blobs, marker); marked || err != nil {
		return err
	}
	return blob.OutageIfUnreachable(fmt.Errorf("the store can't be written to: %w", putErr))
}

func findMarker(ctx context.Context, blobs blob.Store, marker string) (found bool, _ error) {
	for key, err := range blobs.Keys(ctx, markersFolder) {
		if err != nil {
			return false, blob.OutageIfUnreachable(err)
		}
		if key == marker {
			found = true
		} else if id.Valid(strings.TrimPrefix(key, markersFolder+"/")) {
			return false, errors.New("this store holds the files of another database; give each installation a folder, bucket or prefix of its own")
		}
	}
	return found, nil
}
