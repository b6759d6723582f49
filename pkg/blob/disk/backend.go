package disk

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"warren/pkg/blob"
)

// Backend opens file:///path.
var Backend = blob.Backend{Schemes: []string{"file"}, Open: openAt}

func openAt(_ context.Context, at blob.Location) (blob.StoreCloser, error) {
	if at.URL.Host != "" || at.URL.Path == "" {
		return nil, errors.New("must be file:// and then an absolute path")
	}
	if _, err := os.Stat(Folder(at.URL)); err != nil && !at.Create {
		return nil, err
	}
	return Open(Folder(at.URL))
}

// Folder returns the path in a file URL, without the slash that it has before a Windows drive.
func Folder(location *url.URL) string {
	if rest := strings.TrimPrefix(location.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return filepath.FromSlash(location.Path)
}
