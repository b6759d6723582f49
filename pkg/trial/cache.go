package trial

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// CacheTime is how long a result is used again. Providers change their models without changing their names.
const CacheTime = 30 * 24 * time.Hour

// fillFromCache makes an attempt a copy of the latest like it. A copy keeps nothing of who made that.
func (s Store) fillFromCache(ctx context.Context, attempt *db.CreateAttemptParams) error {
	earlier, err := s.Store.Read().CachedAttempt(ctx, db.CachedAttemptParams{CacheKey: attempt.CacheKey, LifetimeUs: CacheTime.Microseconds()})
	if err != nil {
		return store.UnlessNoRows(err)
	}
	attempt.Cached, attempt.SourceID, attempt.Verdict, attempt.Result, attempt.MadeAt = true, earlier.ID, earlier.Verdict, earlier.Result, earlier.MadeAt
	return nil
}

func filesDigest(ctx context.Context, definition *workspace.CompositeFilesystem, added []workspace.Reference) (string, error) {
	var lines []string
	for file, err := range definition.WalkMount(ctx, vfs.MountDefinition) {
		if err != nil {
			return "", err
		}
		if file.Path != workspace.SettingsPath {
			lines = append(lines, fmt.Sprintln(file.Path, file.Version, file.Executable))
		}
	}
	for _, file := range added {
		lines = append(lines, fmt.Sprintln(file.Path, file.Version, file.Executable, "added"))
	}
	slices.Sort(lines)
	return digest(lines), nil
}

// digest is for plain data, all of which has a JSON form.
func digest(facts ...any) string {
	encoded, _ := json.Marshal(facts)
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}
