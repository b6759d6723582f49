// Package s3 stores blobs in a bucket of Amazon S3, or of any service that speaks its API.
package s3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"warren/pkg/blob"
	"warren/pkg/egress"
)

const (
	// partSize is the least that S3 takes, and the most that an upload holds in memory.
	partSize = 5 << 20
	// wholeReadSize is the largest blob that is read in one request as it is opened.
	wholeReadSize = 1 << 20
)

// Store is a [blob.Store].
type Store struct {
	client         minio.Core
	transport      *http.Transport
	bucket, prefix string
}

// Backend opens s3://[key:secret@]bucket[/prefix][?endpoint=URL&region=NAME]. What the
// URL leaves out comes from AWS's usual variables, credentials file and instance roles.
var Backend = blob.Backend{Schemes: []string{"s3"}, Open: open}

func open(ctx context.Context, at blob.Location) (blob.StoreCloser, error) {
	location := at.URL
	query := location.Query()
	for name := range query {
		if name != "endpoint" && name != "region" {
			return nil, fmt.Errorf("unknown parameter %q; there are endpoint and region", name)
		}
	}
	endpoint, err := url.Parse(cmp.Or(query.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || location.Port() != "" {
		return nil, errors.New("must be s3://BUCKET, and for a service other than Amazon's s3://BUCKET?endpoint=https://HOST:PORT")
	}
	transport, err := minio.DefaultTransport(endpoint.Scheme == "https")
	if err != nil {
		return nil, err
	}
	transport.Proxy, transport.TLSClientConfig, transport.MaxIdleConnsPerHost = egress.Proxy, at.Trust.Clone(), 128
	transport.DialContext, transport.IdleConnTimeout = dialImpatiently, stallLimit/2

	region := cmp.Or(query.Get("region"), os.Getenv("AWS_REGION"))
	client, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds: credentialsFor(location), Secure: endpoint.Scheme == "https", Region: region, Transport: transport, MaxRetries: 2,
	})
	if err != nil {
		return nil, err
	}
	s := &Store{client: *client, transport: transport, bucket: location.Host, prefix: strings.TrimLeft(strings.TrimRight(location.Path, "/")+"/", "/")}
	exists, err := client.BucketExists(ctx, s.bucket)
	if err == nil && !exists {
		if !at.Create {
			return nil, fmt.Errorf("there is no bucket %s", s.bucket)
		}
		err = client.MakeBucket(ctx, s.bucket, minio.MakeBucketOptions{Region: region})
	}
	switch refusal := minio.ToErrorResponse(err); {
	case err == nil, refusal.Code == minio.BucketAlreadyOwnedByYou:
		return s, nil
	case refusal.StatusCode >= http.StatusInternalServerError:
		return nil, blob.Outage(err)
	}
	return nil, blob.OutageIfUnreachable(fmt.Errorf("bucket %s: %w", s.bucket, err))
}

func credentialsFor(location *url.URL) *credentials.Credentials {
	if secret, given := location.User.Password(); given {
		return credentials.NewStaticV4(location.User.Username(), secret, "")
	}
	return credentials.NewChainCredentials([]credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}, &credentials.IAM{}})
}

// Close drops idle connections.
func (s *Store) Close() error {
	s.transport.CloseIdleConnections()
	return nil
}

// Put implements [blob.Store]. Most files fit one part, and then take one request.
func (s *Store) Put(ctx context.Context, key string, r io.Reader) error {
	var start bytes.Buffer
	size, err := start.ReadFrom(io.LimitReader(r, partSize))
	if err == nil {
		var content io.Reader = bytes.NewReader(start.Bytes())
		if size == partSize {
			content, size = io.MultiReader(content, strictEOF{r}), -1
		}
		_, err = s.client.Client.PutObject(ctx, s.bucket, s.prefix+key, content, size, minio.PutObjectOptions{PartSize: partSize})
	}
	if err != nil {
		return fmt.Errorf("write blob %s: %w", key, err)
	}
	return nil
}

// strictEOF wraps every failure, because the client takes a bare
// [io.ErrUnexpectedEOF] for the end of the last part.
type strictEOF struct{ r io.Reader }

func (s strictEOF) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return n, errors.New("the upload was cut short")
	}
	return n, err
}

// Open implements [blob.Store].
func (s *Store) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	body, info, _, err := s.client.GetObject(ctx, s.bucket, s.prefix+key, minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = blob.ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("open blob %s: %w", key, err)
	}
	defer body.Close()
	if info.Size > wholeReadSize {
		return s.client.Client.GetObject(ctx, s.bucket, s.prefix+key, minio.GetObjectOptions{})
	}
	content, err := io.ReadAll(body)
	if err != nil {
		return nil, fmt.Errorf("read blob %s: %w", key, err)
	}
	return blob.Bytes(content), nil
}

// Delete implements [blob.Store].
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.client.RemoveObject(ctx, s.bucket, s.prefix+key, minio.RemoveObjectOptions{})
}

// Keys implements [blob.Store].
func (s *Store) Keys(ctx context.Context, folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix + folder + "/", Recursive: true}) {
			if !yield(strings.TrimPrefix(object.Key, s.prefix), object.Err) {
				return
			}
		}
	}
}
