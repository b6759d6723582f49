-- name: CreateUser :one
INSERT INTO users (id, username, username_key, password_hash, admin, created_at)
VALUES ($1, $2, $3, $4, $5, now_us())
ON CONFLICT (username_key) DO NOTHING
RETURNING *;

-- name: User :one
SELECT * FROM users WHERE id = $1;

-- name: UserByName :one
SELECT * FROM users WHERE username_key = $1;

-- name: Users :many
SELECT * FROM users WHERE username_key > @after ORDER BY username_key LIMIT @most;

-- name: SetPassword :exec
UPDATE users SET password_hash = $2 WHERE id = $1;

-- name: HoldPassword :execrows
-- Locks the user, so that a password which is being replaced signs nobody in.
UPDATE users SET password_hash = password_hash WHERE id = $1 AND password_hash = $2;

-- name: CreateLogin :exec
INSERT INTO logins (id, user_id, rotation, rotated_at) VALUES ($1, $2, 0, $3);

-- name: Login :one
SELECT logins.rotation, logins.rotated_at, sqlc.embed(users)
FROM logins JOIN users ON users.id = logins.user_id
WHERE logins.id = $1;

-- name: RotateLogin :exec
UPDATE logins SET rotation = rotation + 1, rotated_at = @now WHERE id = @id AND rotation = @rotation;

-- name: DeleteLogin :exec
DELETE FROM logins WHERE id = $1;

-- name: DeleteOtherLogins :exec
DELETE FROM logins WHERE user_id = $1 AND id <> $2;

-- name: DeleteIdleLogins :exec
DELETE FROM logins WHERE user_id = @user_id AND rotated_at < @before;
