package main

import (
	"context"
	"crypto/tls"
	"net/url"
	"path/filepath"
	"slices"

	"warren/pkg/blob"
	"warren/pkg/blob/disk"
	"warren/pkg/blob/redis"
	"warren/pkg/blob/s3"
)

// blobBackends has a line for each.
var blobBackends = []blob.Backend{
	disk.Backend,
	s3.Backend,
	redis.Backend,
}

// openBlobs embeds them in the folder data if there is no --blob-url. create is as in [blob.Location].
func (f stateFlags) openBlobs(ctx context.Context, data string, trust *tls.Config, create bool) (_ blob.StoreCloser, err error) {
	location := &url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(data, "blobs"))}
	if f.BlobURL != "" {
		var schemes []string
		for _, backend := range blobBackends {
			schemes = append(schemes, backend.Schemes...)
		}
		if location, err = parseURL(f.BlobURL, schemes...); err != nil {
			return nil, err
		}
	}
	chosen := slices.IndexFunc(blobBackends, func(backend blob.Backend) bool { return slices.Contains(backend.Schemes, location.Scheme) })
	return blobBackends[chosen].Open(ctx, blob.Location{URL: location, Trust: trust, Create: create})
}
