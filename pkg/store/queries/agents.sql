-- name: CreateAgent :exec
INSERT INTO agents (id, owner_id, name, description, created_at) VALUES ($1, $2, $3, $4, now_us());

-- name: Agent :one
SELECT * FROM agents WHERE id = $1 AND deleted_at IS NULL;

-- name: AgentOwner :one
SELECT owner_id FROM agents WHERE id = $1 AND deleted_at IS NULL;

-- name: AgentsOf :many
SELECT * FROM agents
WHERE owner_id = @owner_id AND deleted_at IS NULL AND id < @before
ORDER BY id DESC LIMIT @most;

-- name: UpdateAgent :exec
UPDATE agents
SET name = COALESCE(sqlc.narg(name), name), description = COALESCE(sqlc.narg(description), description)
WHERE id = @id;

-- name: DeleteAgent :exec
UPDATE agents SET deleted_at = now_us() WHERE id = $1;
