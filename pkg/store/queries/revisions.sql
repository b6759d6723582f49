-- name: AdvanceTree :one
INSERT INTO trees (id, agent_id, user_id, sole_author, head, changed_at) VALUES ($1, $2, $3, $4, 1, now_us())
ON CONFLICT (id) DO UPDATE SET
    head = trees.head + 1,
    sole_author = CASE WHEN trees.sole_author = excluded.sole_author THEN trees.sole_author ELSE '' END,
    changed_at = CASE WHEN excluded.changed_at > trees.changed_at THEN excluded.changed_at ELSE trees.changed_at + 1 END
RETURNING head, changed_at;

-- name: InheritAuthors :exec
UPDATE trees SET sole_author = ''
WHERE trees.id = @fork AND trees.sole_author <> (SELECT origin.sole_author FROM trees AS origin WHERE origin.id = @origin);

-- name: TreeHead :one
SELECT head FROM trees WHERE id = $1;

-- name: TreeStamps :many
SELECT id, head, changed_at FROM trees WHERE id IN (CAST(@definition AS TEXT), CAST(@personal AS TEXT)) ORDER BY id;

-- name: LockTree :one
UPDATE trees SET head = head WHERE id = $1 RETURNING head;

-- name: MeasureTree :exec
UPDATE trees SET bytes = bytes + @growth, written_bytes = written_bytes + @written WHERE id = @id;

-- name: CreateRevision :exec
INSERT INTO revisions (id, tree_id, number, actor_id, run_id, reason, path_count, twin_id, untrusted, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: Revision :one
SELECT sqlc.embed(revisions), users.username
FROM revisions LEFT JOIN users ON users.id = revisions.actor_id
WHERE revisions.id = $1;

-- name: Revisions :many
SELECT sqlc.embed(revisions), users.username
FROM revisions LEFT JOIN users ON users.id = revisions.actor_id
WHERE tree_id = @tree_id AND revisions.created_at <= @until
ORDER BY revisions.created_at DESC LIMIT @most;

-- name: RevisionsOfFile :many
SELECT sqlc.embed(revisions), users.username
FROM revisions LEFT JOIN users ON users.id = revisions.actor_id
WHERE revisions.tree_id = @tree_id AND revisions.created_at <= @until AND number IN (
    SELECT added_in FROM file_versions f WHERE f.tree_id = @tree_id AND f.path = @path
    UNION ALL
    SELECT removed_in FROM file_versions f WHERE f.tree_id = @tree_id AND f.path = @path
)
ORDER BY number DESC LIMIT @most;
