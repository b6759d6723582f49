-- name: CreateUser :one
INSERT INTO users (id, username, username_key, display_name, search_key, password_hash, admin, service, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now_us())
ON CONFLICT (username_key) DO NOTHING
RETURNING *;

-- name: User :one
-- Like the others here, it finds accounts and not channels' principals.
SELECT * FROM users WHERE id = $1 AND payer_id IS NULL;

-- name: LockUser :one
UPDATE users SET admin = admin WHERE id = $1 AND payer_id IS NULL RETURNING *;

-- name: UserByName :one
SELECT * FROM users WHERE username_key = $1 AND payer_id IS NULL;

-- name: UserByIdentity :one
SELECT * FROM users WHERE sso_issuer = $1 AND sso_subject = $2 AND sso_subject <> '';

-- name: Users :many
SELECT * FROM users
WHERE payer_id IS NULL AND username_key > @after AND search_key LIKE CAST(@pattern AS TEXT) ESCAPE '!' AND (NOT disabled OR CAST(@with_disabled AS BOOLEAN))
ORDER BY username_key LIMIT @most;

-- name: SearchUsers :many
-- A short name is part of many others, which must not crowd it out.
SELECT * FROM users WHERE users.id IN (
    SELECT u.id FROM users u WHERE u.payer_id IS NULL AND NOT u.disabled AND u.search_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
    ORDER BY u.username_key <> CAST(@exact_key AS TEXT), u.username_key LIMIT @most
) ORDER BY users.username_key;

-- name: SaveUser :exec
UPDATE users SET
    username = $2, username_key = $3, display_name = $4, search_key = $5, password_hash = $6,
    sso_issuer = $7, sso_subject = $8, admin = $9, disabled = $10, reset_at = $11, reset_by = $12
WHERE id = $1;

-- name: DeleteUser :exec
DELETE FROM users WHERE id = $1;

-- name: OtherAdminCanSignIn :one
SELECT EXISTS (
    SELECT 1 FROM users
    WHERE id <> @id AND admin AND NOT disabled AND (password_hash <> '' OR (sso_subject <> '' AND sso_issuer = @issuer))
);

-- name: SaveLink :exec
INSERT INTO links (user_id, token_hash, expires_at) VALUES ($1, $2, $3)
ON CONFLICT (user_id) DO UPDATE SET token_hash = excluded.token_hash, expires_at = excluded.expires_at;

-- name: LinkedUser :one
SELECT users.* FROM links JOIN users ON users.id = links.user_id WHERE token_hash = @token_hash AND expires_at > @now AND NOT disabled;

-- name: DeleteLink :exec
DELETE FROM links WHERE user_id = $1;
