package workspace

import (
	"cmp"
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
		return errElsewhere
	}
	putErr := blobs.Put(ctx, marker, strings.NewReader("This store holds the files of a Warren installation.\n"))
	// Another replica may have been first, or another installation.
	marked, err := findMarker(ctx, blobs, marker)
	switch {
	case errors.Is(err, errTaken):
		return errors.Join(err, blobs.Delete(ctx, marker))
	case marked || err != nil:
		return err
	}
	return blob.OutageIfUnreachable(cmp.Or(putErr, errors.New("the store did not keep what was written to it")))
}

// CheckPair is [Pair] for a store that has been marked already. It changes nothing.
func CheckPair(ctx context.Context, st *store.Store, blobs blob.Store) error {
	installation, err := st.Read().Identity(ctx)
	if err != nil {
		return fmt.Errorf("read the installation: %w", err)
	}
	if marked, err := findMarker(ctx, blobs, markersFolder+"/"+installation.Name); marked || err != nil {
		return err
	}
	return errElsewhere
}

var errElsewhere = errors.New("this is not where the database's files are stored")

var errTaken = errors.New("this store holds the files of another database; give each installation a folder, bucket or prefix of its own")

func findMarker(ctx context.Context, blobs blob.Store, marker string) (found bool, _ error) {
	for key, err := range blobs.Keys(ctx, markersFolder) {
		if err != nil {
			return false, blob.OutageIfUnreachable(err)
		}
		if key == marker {
			found = true
		} else if id.Valid(strings.TrimPrefix(key, markersFolder+"/")) {
			return false, errTaken
		}
	}
	return found, nil
}

const passesFolder = "collections"

// checkAlone guards against what Pair can't see: a copy of the database, to
// which all that the original has written since looks like garbage. Each pass
// leaves a mark in the store, and stops at one that this database did not leave.
// So the two find each other within a day, well inside the grace period.
func (c Collector) checkAlone(ctx context.Context) error {
	pass := id.New()
	if err := c.Store.Write().BeginCollection(ctx, pass); err != nil {
		return err
	}
	if err := c.Blobs.Put(ctx, passesFolder+"/"+pass, strings.NewReader("")); err != nil {
		return err
	}
	var foreign error
	for key, err := range c.Blobs.Keys(ctx, passesFolder) {
		name, ours := strings.TrimPrefix(key, passesFolder+"/"), false
		if err == nil && id.Valid(name) {
			if ours, err = c.Store.Read().BeganCollection(ctx, name); !ours {
				foreign = fmt.Errorf("another copy of the database has used this blob store, so nothing is deleted; once only one does, delete %s/ from the store", passesFolder)
			}
		}
		if err == nil && ours && name < pass {
			err = c.Blobs.Delete(ctx, key)
		}
		if err != nil {
			return err
		}
	}
	return foreign
}
