-- name: SaveGrant :one
INSERT INTO grants (id, agent_id, subject, user_id, group_id, level) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (agent_id, subject) DO UPDATE SET level = excluded.level
RETURNING id;

-- name: Grants :many
SELECT sqlc.embed(grants), users.username, users.display_name, users.service, user_groups.name AS group_name
FROM grants
LEFT JOIN users ON users.id = grants.user_id
LEFT JOIN user_groups ON user_groups.id = grants.group_id
WHERE agent_id = $1 ORDER BY grants.id;

-- name: DeleteGrant :exec
DELETE FROM grants WHERE agent_id = $1 AND subject = $2;

-- name: DeleteGrants :exec
DELETE FROM grants WHERE agent_id = $1;

-- name: UsersWithAccess :many
SELECT sqlc.embed(users), l.level FROM users JOIN agent_levels l ON l.user_id = users.id
WHERE l.agent_id = @agent_id AND l.level > 0 AND payer_id IS NULL AND username_key > @after AND search_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
ORDER BY username_key LIMIT @most;
