-- name: CurrentFile :one
SELECT * FROM file_versions WHERE tree_id = $1 AND path = $2 AND removed_in IS NULL;

-- name: CurrentFiles :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND path >= @from_path AND path < @to_path AND removed_in IS NULL
ORDER BY path LIMIT @most;

-- name: LastFileVersionUpTo :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND path = @path AND added_in <= @revision
ORDER BY added_in DESC LIMIT 1;

-- name: FileVersion :one
SELECT * FROM file_versions WHERE tree_id = $1 AND path = $2 AND version = $3 LIMIT 1;

-- name: AddFileVersion :exec
INSERT INTO file_versions (tree_id, path, added_in, version, size, blob_key, modified_at, executable, untrusted, origin)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: RemoveFileVersion :one
UPDATE file_versions SET removed_in = CAST(@revision AS BIGINT)
WHERE tree_id = @tree_id AND path = @path AND removed_in IS NULL
RETURNING version, size, executable, origin;

-- name: FilesAddedIn :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND added_in = @revision AND path > @after
ORDER BY path LIMIT @most;

-- name: FilesRemovedIn :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND removed_in = CAST(@revision AS BIGINT) AND path > @after
ORDER BY path LIMIT @most;

-- name: FilesAt :many
SELECT * FROM file_versions
WHERE tree_id = @tree_id AND path >= @from_path AND path < @to_path
    AND added_in <= @revision AND (removed_in IS NULL OR removed_in > @revision)
ORDER BY path LIMIT @most;

-- name: FilesOnlyAt :many
-- The files of one revision that another lacks, or has with other contents.
SELECT f.* FROM file_versions f
WHERE f.tree_id = @tree_id AND f.path > @after
    AND f.added_in <= @revision AND (f.removed_in IS NULL OR f.removed_in > @revision)
    AND (f.added_in > @other OR f.removed_in <= @other)
    AND NOT EXISTS (
        SELECT 1 FROM file_versions o
        WHERE o.tree_id = f.tree_id AND o.path = f.path AND o.version = f.version AND o.executable = f.executable
            AND o.added_in <= @other AND (o.removed_in IS NULL OR o.removed_in > @other)
    )
ORDER BY f.path LIMIT @most;

-- name: CopyFiles :execrows
INSERT INTO file_versions (tree_id, path, added_in, version, size, blob_key, modified_at, executable, untrusted)
SELECT CAST(@to_tree AS TEXT), f.path, 1, f.version, f.size, f.blob_key, f.modified_at, f.executable, f.untrusted FROM file_versions f
WHERE f.tree_id = @from_tree AND f.added_in <= @revision AND (f.removed_in IS NULL OR f.removed_in > @revision);

-- name: SizeOfFiles :one
SELECT CAST(COALESCE(sum(size), 0) AS BIGINT) FROM file_versions WHERE tree_id = $1 AND removed_in IS NULL;

-- name: HeldSince :one
-- Whether a later revision gave a path this version or, with an empty one, deleted it.
SELECT EXISTS (
    SELECT 1 FROM file_versions f WHERE f.tree_id = @tree_id AND f.path = @path AND (
        (f.version = @version AND f.added_in > @revision)
        OR (@version = '' AND f.removed_in > @revision AND NOT EXISTS (
            SELECT 1 FROM file_versions n WHERE n.tree_id = f.tree_id AND n.path = f.path AND n.added_in = f.removed_in
        ))
    )
);
