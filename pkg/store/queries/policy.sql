-- name: CreateRule :exec
INSERT INTO rules (id, scope, user_id, conversation_id, agent_id, tool, pattern, behavior, schedule_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: Rules :many
SELECT sqlc.embed(rules), agents.name AS agent_name FROM rules LEFT JOIN agents ON agents.id = rules.agent_id WHERE scope = $1 ORDER BY rules.id;

-- name: RulesInForce :many
SELECT * FROM rules
WHERE scope IN ('organisation', CAST(@user_id AS TEXT), CAST(@conversation_id AS TEXT)) AND (agent_id IS NULL OR agent_id = CAST(@agent_id AS TEXT))
ORDER BY id;

-- name: DeleteRule :one
DELETE FROM rules WHERE id = $1 AND scope = $2 RETURNING *;

-- name: EraseRules :exec
-- With an empty agent_id, all of the user's.
DELETE FROM rules WHERE scope = @user_id AND CAST(@agent_id AS TEXT) IN ('', agent_id);

-- name: PolicyStanding :one
SELECT CAST(COALESCE((SELECT permission_mode FROM conversations WHERE conversations.id = @conversation_id), '') AS TEXT) AS mode,
    EXISTS (SELECT 1 FROM conversations WHERE conversations.id = @conversation_id AND temporary) AS temporary,
    CAST(COALESCE((SELECT sole_author FROM trees WHERE trees.id = @agent_id), '') AS TEXT) AS sole_author;

-- name: SaveEgressHost :one
INSERT INTO egress_hosts (id, host, private, sandbox, registry) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (host) DO UPDATE SET private = excluded.private, sandbox = excluded.sandbox, registry = excluded.registry
RETURNING *;

-- name: EgressHosts :many
SELECT * FROM egress_hosts ORDER BY host;

-- name: DeleteEgressHost :one
DELETE FROM egress_hosts WHERE id = $1 RETURNING host;
