-- name: CreateAgent :exec
INSERT INTO agents (id, owner_id, name, description, name_key, description_key, created_at) VALUES ($1, $2, $3, $4, $5, $6, now_us());

-- name: Agent :one
SELECT sqlc.embed(agents), users.username FROM agents JOIN users ON users.id = agents.owner_id WHERE agents.id = $1;

-- name: AgentsFor :many
-- The list of ids only narrows the search. The level decides.
SELECT sqlc.embed(agents), owner.username, l.level
FROM agents
JOIN users owner ON owner.id = agents.owner_id
JOIN agent_levels l ON l.agent_id = agents.id
WHERE l.user_id = @user_id AND l.level >= CAST(@least AS INTEGER) AND l.level <= CAST(@greatest AS INTEGER) AND agents.id < @before
    AND agents.id IN (
        SELECT own.id FROM agents own WHERE own.owner_id = @user_id
        UNION
        SELECT g.agent_id FROM grants g WHERE g.subject IN (@user_id, 'everyone')
        UNION
        SELECT g.agent_id FROM memberships m JOIN grants g ON g.subject = m.group_id WHERE m.user_id = @user_id
    )
    AND (agents.name_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
        OR agents.description_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
        OR owner.search_key LIKE CAST(@pattern AS TEXT) ESCAPE '!')
ORDER BY agents.id DESC LIMIT @most;

-- name: AgentNames :many
SELECT agents.id, agents.name, users.username FROM agents JOIN users ON users.id = agents.owner_id
WHERE deleted_at IS NULL AND name_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
ORDER BY agents.id DESC LIMIT @most;

-- name: UpdateAgent :execrows
UPDATE agents SET name = @name, description = @description, name_key = @name_key, description_key = @description_key
WHERE id = @id AND name = @old_name AND description = @old_description;

-- name: SetOwner :exec
UPDATE agents SET owner_id = $2 WHERE id = $1;

-- name: AgentsOwnedBy :many
SELECT id, deleted_at FROM agents WHERE owner_id = $1 ORDER BY id;

-- name: DeleteAgent :exec
UPDATE agents SET deleted_at = now_us(), deleted_by = $2 WHERE id = $1;

-- name: RestoreAgent :exec
UPDATE agents SET deleted_at = NULL, deleted_by = '' WHERE id = $1;

-- name: Bin :many
SELECT sqlc.embed(agents), users.username FROM agents JOIN users ON users.id = agents.owner_id
WHERE users.id = @owner_id AND deleted_at IS NOT NULL AND agents.id < @before
ORDER BY agents.id DESC LIMIT @most;

-- name: AgentsDeletedBefore :many
SELECT id FROM agents WHERE deleted_at < CAST(@before AS BIGINT) AND owner_id IS NOT NULL;

-- name: PurgeAgent :one
UPDATE agents SET owner_id = NULL, description = '', description_key = '', published_version = 0, published_revision = 0
WHERE id = @id AND deleted_at < CAST(@before AS BIGINT) AND deleted_by = @deleted_by AND owner_id IS NOT NULL
RETURNING id;

-- name: ForgetPurgedAgents :exec
DELETE FROM agents
WHERE deleted_at IS NOT NULL AND owner_id IS NULL
    AND NOT EXISTS (SELECT 1 FROM conversations WHERE conversations.agent_id = agents.id)
    AND NOT EXISTS (SELECT 1 FROM trees WHERE trees.agent_id = agents.id);

-- name: WorkspacesOf :many
SELECT agents.id, agents.name, l.level,
    (SELECT count(*) FROM conversations c WHERE c.user_id = l.user_id AND c.agent_id = agents.id) AS conversations,
    CAST(COALESCE((SELECT bytes FROM trees t WHERE t.user_id = l.user_id AND t.agent_id = agents.id), 0) AS BIGINT) AS bytes
FROM agents JOIN agent_levels l ON l.agent_id = agents.id
WHERE l.user_id = @user_id AND agents.id > @after AND agents.id IN (
    SELECT c.agent_id FROM conversations c WHERE c.user_id = @user_id
    UNION
    SELECT r.agent_id FROM trials r WHERE r.user_id = @user_id
    UNION
    SELECT t.agent_id FROM trees t WHERE t.user_id = @user_id
    UNION
    SELECT s.agent_id FROM schedules s WHERE s.user_id = @user_id
)
ORDER BY agents.id LIMIT @most;
