-- name: Sandbox :one
SELECT id, address, CAST(used_at < now_us() - 3600000000 AS BOOLEAN) AS stale FROM sandboxes WHERE scope = $1;

-- name: SandboxesOfAnyImage :many
-- An image's name follows the scope after a space, which is the last character before "!".
SELECT id, address FROM sandboxes WHERE scope >= CAST(@scope AS TEXT) AND scope < CAST(@scope AS TEXT) || '!';

-- name: SandboxesExist :one
SELECT EXISTS (SELECT 1 FROM sandboxes);

-- name: TouchSandbox :exec
UPDATE sandboxes SET used_at = now_us() WHERE id = $1;

-- name: PlaceSandbox :exec
-- Runners who race agree on the first.
INSERT INTO sandboxes (id, scope, user_id, agent_id, conversation_id, address, used_at) VALUES ($1, $2, $3, $4, $5, $6, now_us())
ON CONFLICT (scope) DO NOTHING;

-- name: AbandonSandbox :exec
UPDATE sandboxes SET scope = NULL WHERE id = $1;

-- name: AbandonSandboxes :exec
UPDATE sandboxes SET scope = NULL WHERE user_id = CAST(@user_id AS TEXT) AND (agent_id IS NULL OR agent_id = CAST(@agent_id AS TEXT));

-- name: AbandonLostSandboxes :exec
UPDATE sandboxes SET scope = NULL WHERE scope IS NOT NULL AND (
    sandboxes.used_at < now_us() - CAST(@unused_us AS BIGINT)
    OR (sandboxes.user_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM users WHERE users.id = sandboxes.user_id AND NOT users.disabled))
    OR (sandboxes.agent_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM agents WHERE agents.id = sandboxes.agent_id AND agents.deleted_at IS NULL))
    OR (sandboxes.conversation_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM conversations WHERE conversations.id = sandboxes.conversation_id))
    OR EXISTS (SELECT 1 FROM agent_levels WHERE agent_levels.agent_id = sandboxes.agent_id AND agent_levels.user_id = sandboxes.user_id AND level = 0)
);

-- name: AbandonedSandboxes :many
SELECT id, address, CAST(used_at < now_us() - CAST(@unused_us AS BIGINT) AS BOOLEAN) AS reaped FROM sandboxes WHERE scope IS NULL;

-- name: DeleteSandbox :exec
DELETE FROM sandboxes WHERE id = $1;

-- name: ConnectCommand :exec
-- A command that is rejoined keeps the terms that it began with.
INSERT INTO connected_commands (operation_id, sandbox_id, user_id, agent_id, conversation_id, origins, terms, ends_at)
VALUES (@operation_id, @sandbox_id, @user_id, @agent_id, @conversation_id, @origins, @terms, now_us() + CAST(@lifetime_us AS BIGINT))
ON CONFLICT (operation_id) DO UPDATE SET sandbox_id = excluded.sandbox_id;

-- name: ConnectedCommands :many
SELECT sqlc.embed(connected_commands), sandboxes.address, CAST(sandboxes.user_id IS NULL AS BOOLEAN) AS impersonal,
    CAST(connected_commands.ends_at < now_us() AS BOOLEAN) AS expired
FROM connected_commands JOIN sandboxes ON sandboxes.id = connected_commands.sandbox_id;

-- name: ExpireCommandSoon :exec
UPDATE connected_commands SET ends_at = now_us() + CAST(@delay_us AS BIGINT)
WHERE operation_id = @operation_id AND ends_at > now_us() + CAST(@delay_us AS BIGINT);

-- name: DisconnectCommand :exec
DELETE FROM connected_commands WHERE operation_id = $1;
