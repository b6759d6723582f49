-- name: KeepCheckVerdict :exec
INSERT INTO check_verdicts (agent_id, definition_digest, check_digest, passed) VALUES ($1, $2, $3, $4)
ON CONFLICT (agent_id, definition_digest, check_digest) DO UPDATE SET passed = excluded.passed;

-- name: CheckVerdicts :many
SELECT check_digest, passed FROM check_verdicts WHERE agent_id = $1 AND definition_digest = $2;

-- name: DeleteCheckVerdicts :exec
DELETE FROM check_verdicts WHERE agent_id = $1;
