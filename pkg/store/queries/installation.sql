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
