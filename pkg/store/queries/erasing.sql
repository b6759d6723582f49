-- name: MarkBlobsOfTree :exec
INSERT INTO unreferenced_blobs (blob_key, marked_at)
SELECT DISTINCT f.blob_key, 0 FROM file_versions f WHERE f.tree_id = $1
ON CONFLICT (blob_key) DO UPDATE SET marked_at = 0;

-- name: DeleteTree :exec
DELETE FROM trees WHERE id = $1;

-- name: TreesWithHistoryBefore :many
SELECT id FROM trees
WHERE trees.id > @after AND (
    EXISTS (SELECT 1 FROM revisions WHERE revisions.tree_id = trees.id AND revisions.created_at < @before)
    OR EXISTS (SELECT 1 FROM file_versions f WHERE f.tree_id = trees.id AND f.removed_in IS NOT NULL)
    OR EXISTS (SELECT 1 FROM amendments a WHERE a.tree_id = trees.id AND a.changed_at < @before)
)
ORDER BY id LIMIT @most;

-- name: DeleteRevisionsBefore :exec
DELETE FROM revisions WHERE tree_id = @tree_id AND created_at < @before;

-- name: DeleteUnneededFileVersions :many
-- Contents are needed to undo the revision that replaced them, and by any version, run or trial that pins them.
DELETE FROM file_versions
WHERE file_versions.tree_id = @tree_id AND removed_in IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM revisions r WHERE r.tree_id = @tree_id AND r.number = file_versions.removed_in)
    AND NOT EXISTS (
        SELECT 1 FROM versions v
        WHERE v.agent_id = @tree_id AND v.revision >= file_versions.added_in AND v.revision < file_versions.removed_in
    )
    AND NOT EXISTS (
        SELECT 1 FROM runs
        WHERE ended_at IS NULL AND runs.agent_id = @tree_id
            AND definition_revision >= file_versions.added_in AND definition_revision < file_versions.removed_in
    )
    AND NOT EXISTS (
        SELECT 1 FROM trials t WHERE t.ended_at IS NULL AND t.agent_id = @tree_id AND (
            (t.candidate_revision >= file_versions.added_in AND t.candidate_revision < file_versions.removed_in)
            OR (t.baseline_revision >= file_versions.added_in AND t.baseline_revision < file_versions.removed_in)
        )
    )
RETURNING blob_key;

-- name: MarkErasedBlob :exec
INSERT INTO unreferenced_blobs (blob_key, marked_at) VALUES ($1, 0) ON CONFLICT (blob_key) DO UPDATE SET marked_at = 0;

-- name: RemeasureTree :exec
UPDATE trees SET written_bytes = (
    SELECT COALESCE(sum(size), 0) FROM (
        SELECT f.blob_key, f.size FROM file_versions f WHERE f.tree_id = @id
        UNION SELECT f.blob_key, f.size FROM amended_files f JOIN amendments a ON a.id = f.amendment_id WHERE a.tree_id = @id
    ) kept
)
WHERE trees.id = @id;
