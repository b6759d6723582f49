-- name: CurrentFile :one
SELECT * FROM file_versions WHERE tree_id = $1 AND path = $2 AND removed_in IS NULL;

-- name: CurrentFiles :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND path >= @from_path AND path < @to_path AND removed_in IS NULL
ORDER BY path LIMIT @most;

-- name: LastFileVersionUpTo :one
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND path = @path AND added_in <= @revision
ORDER BY added_in DESC LIMIT 1;

-- name: FileVersion :one
SELECT * FROM file_versions WHERE tree_id = $1 AND path = $2 AND version = $3 LIMIT 1;

-- name: AddFileVersion :exec
INSERT INTO file_versions (tree_id, path, added_in, version, size, blob_key, modified_at)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: RemoveFileVersion :one
UPDATE file_versions SET removed_in = CAST(@revision AS BIGINT)
WHERE tree_id = @tree_id AND path = @path AND removed_in IS NULL
RETURNING version;

-- name: FilesAddedIn :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND added_in = @revision AND path > @after
ORDER BY path LIMIT @most;

-- name: FilesRemovedIn :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND removed_in = CAST(@revision AS BIGINT) AND path > @after
ORDER BY path LIMIT @most;
