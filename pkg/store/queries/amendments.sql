-- name: LockPersonalTree :exec
-- One that is yet to be written to is made, with no revision.
INSERT INTO trees (id, agent_id, user_id, sole_author, head, changed_at) VALUES ($1, $2, $3, $4, 0, 0)
ON CONFLICT (id) DO UPDATE SET head = trees.head;

-- name: CreateAmendment :exec
INSERT INTO amendments (id, tree_id, changed_at) VALUES ($1, $2, now_us());

-- name: Amendment :one
SELECT * FROM amendments WHERE id = $1;

-- name: TouchAmendment :exec
UPDATE amendments SET changed_at = now_us() WHERE id = $1;

-- name: AmendedFiles :many
SELECT * FROM amended_files WHERE amendment_id = $1 ORDER BY path, tree_id, is_after;

-- name: AddAmendedFile :exec
INSERT INTO amended_files (amendment_id, path, tree_id, is_after, version, size, blob_key, executable, origin)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: DeleteAmendedFile :many
DELETE FROM amended_files WHERE amendment_id = $1 AND path = $2 AND tree_id = $3 RETURNING blob_key;

-- name: DeleteAmendedFiles :many
DELETE FROM amended_files WHERE amendment_id = $1 RETURNING blob_key;

-- name: MarkAmendedBlobsOfTree :exec
INSERT INTO unreferenced_blobs (blob_key, marked_at)
SELECT DISTINCT f.blob_key, 0 FROM amended_files f
WHERE f.tree_id = @tree_id OR f.amendment_id IN (SELECT a.id FROM amendments a WHERE a.tree_id = @tree_id)
ON CONFLICT (blob_key) DO UPDATE SET marked_at = 0;

-- name: DeleteAmendedFilesBefore :many
DELETE FROM amended_files WHERE amendment_id IN (SELECT a.id FROM amendments a WHERE a.tree_id = @tree_id AND a.changed_at < @before)
RETURNING blob_key;

-- name: DeleteAmendmentsBefore :exec
DELETE FROM amendments WHERE tree_id = @tree_id AND changed_at < @before;
