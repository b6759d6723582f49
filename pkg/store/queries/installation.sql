-- name: Installation :one
SELECT * FROM installation;

-- name: AdoptKey :exec
UPDATE installation SET key_fingerprint = $1 WHERE key_fingerprint = '';

-- name: ClaimFirstAdmin :execrows
UPDATE installation SET has_admin = TRUE WHERE NOT has_admin;

-- name: SetDefaultModel :exec
UPDATE installation SET default_model_id = $1;

-- name: NameInstallation :one
UPDATE installation SET name = CASE WHEN name = '' THEN CAST(@name AS TEXT) ELSE name END RETURNING name;

-- name: LockInstallation :one
-- It comes before any other lock.
UPDATE installation SET setup_stamp = CASE WHEN now_us() > setup_stamp THEN now_us() ELSE setup_stamp + 1 END RETURNING *;

-- name: SetupStamp :one
SELECT setup_stamp FROM installation;

-- name: Setup :one
SELECT setup_stamp, default_model_id, vision_model_id, sandbox_scope, pip_mirror, npm_mirror,
    COALESCE(web_search.provider, '') AS search_provider, COALESCE(web_search.url, '') AS search_url,
    EXISTS (SELECT 1 FROM limits WHERE monthly_cost > 0 OR monthly_tokens > 0) AS has_budgets
FROM installation LEFT JOIN web_search ON TRUE;

-- name: SetKeyFingerprint :exec
UPDATE installation SET key_fingerprint = $1;

-- name: SaveSettings :exec
UPDATE installation SET conversation_days = $1, history_days = $2, audit_days = $3, currency = $4, sandbox_scope = $5, pip_mirror = $6, npm_mirror = $7;

-- name: ClaimChore :execrows
INSERT INTO chores (name, due_at) VALUES (@name, now_us() + CAST(@delay_us AS BIGINT))
ON CONFLICT (name) DO UPDATE SET due_at = excluded.due_at WHERE chores.due_at <= now_us();

-- name: PostponeChore :exec
UPDATE chores SET due_at = now_us() + CAST(@delay_us AS BIGINT) WHERE name = @name;
