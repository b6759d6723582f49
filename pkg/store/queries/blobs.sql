-- name: HasFiles :one
SELECT EXISTS (SELECT 1 FROM file_versions);

-- name: BlobIsReferenced :one
SELECT EXISTS (
    SELECT 1 FROM file_versions f WHERE f.blob_key = $1
    UNION ALL SELECT 1 FROM saved_indexes s WHERE s.blob_key = $1
    UNION ALL SELECT 1 FROM derived_blobs d WHERE d.blob_key = $1
    UNION ALL SELECT 1 FROM amended_files a WHERE a.blob_key = $1
);

-- name: MarkBlob :exec
INSERT INTO unreferenced_blobs (blob_key, marked_at) VALUES ($1, now_us()) ON CONFLICT DO NOTHING;

-- name: UnmarkBlob :exec
DELETE FROM unreferenced_blobs WHERE blob_key = $1;

-- name: UnmarkReferencedBlobs :exec
DELETE FROM unreferenced_blobs WHERE EXISTS (SELECT 1 FROM file_versions f WHERE f.blob_key = unreferenced_blobs.blob_key)
    OR EXISTS (SELECT 1 FROM saved_indexes s WHERE s.blob_key = unreferenced_blobs.blob_key)
    OR EXISTS (SELECT 1 FROM derived_blobs d WHERE d.blob_key = unreferenced_blobs.blob_key)
    OR EXISTS (SELECT 1 FROM amended_files a WHERE a.blob_key = unreferenced_blobs.blob_key);

-- name: ExpiredBlobs :many
-- What this returned before a backup began was unreferenced before its snapshot, so it may still be deleted.
SELECT blob_key FROM unreferenced_blobs u
WHERE marked_at <= now_us() - CAST(@grace_us AS BIGINT) AND NOT EXISTS (SELECT 1 FROM file_versions f WHERE f.blob_key = u.blob_key)
    AND NOT EXISTS (SELECT 1 FROM saved_indexes s WHERE s.blob_key = u.blob_key)
    AND NOT EXISTS (SELECT 1 FROM derived_blobs d WHERE d.blob_key = u.blob_key)
    AND NOT EXISTS (SELECT 1 FROM amended_files a WHERE a.blob_key = u.blob_key)
    AND NOT EXISTS (SELECT 1 FROM backups WHERE lease_ends_at > now_us())
LIMIT @most;

-- name: BeginCollection :exec
INSERT INTO collections (id) VALUES ($1);

-- name: BeganCollection :one
SELECT EXISTS (SELECT 1 FROM collections WHERE id = $1);
