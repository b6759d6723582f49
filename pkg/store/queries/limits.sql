-- name: SaveLimit :one
INSERT INTO limits (id, subject, user_id, group_id, agent_id, monthly_cost, monthly_tokens, storage_bytes, messages_per_minute)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
ON CONFLICT (subject) DO UPDATE SET monthly_cost = $6, monthly_tokens = $7, storage_bytes = $8, messages_per_minute = $9
RETURNING id;

-- name: DeleteLimit :one
DELETE FROM limits WHERE id = $1 RETURNING subject;

-- name: Limits :many
SELECT * FROM limits WHERE id > @after ORDER BY id LIMIT @most;

-- name: LimitsOn :many
WITH payer AS (
    SELECT CAST(COALESCE((SELECT payer_id FROM users WHERE users.id = CAST(@user_id AS TEXT)), CAST(@user_id AS TEXT)) AS TEXT) AS id
)
SELECT sqlc.embed(limits), payer.id AS payer_id FROM limits, payer
WHERE subject IN (payer.id, CAST(@agent_id AS TEXT), 'everyone')
    OR subject IN (SELECT m.group_id FROM memberships m WHERE m.user_id = payer.id)
ORDER BY limits.id;

-- name: StoredByUser :one
SELECT CAST(COALESCE(sum(trees.bytes), 0) + (
        SELECT COALESCE(sum(v.bytes), 0) FROM library_versions v WHERE v.publisher_id = CAST(@subject AS TEXT)
    ) AS BIGINT) AS bytes,
    CAST(COALESCE(sum(written_bytes), 0) AS BIGINT) AS written_bytes
FROM trees WHERE trees.id IN (
    SELECT t.id FROM trees t WHERE t.user_id = CAST(@subject AS TEXT)
    UNION ALL
    SELECT t.id FROM users JOIN trees t ON t.user_id = users.id WHERE users.payer_id = CAST(@subject AS TEXT)
    UNION ALL
    SELECT agents.id FROM agents WHERE agents.owner_id = CAST(@subject AS TEXT)
);

-- name: StoredByGroup :one
SELECT CAST(COALESCE(sum(trees.bytes), 0) + (
        SELECT COALESCE(sum(v.bytes), 0) FROM library_versions v JOIN memberships m ON m.user_id = v.publisher_id WHERE m.group_id = @subject
    ) AS BIGINT) AS bytes,
    CAST(COALESCE(sum(written_bytes), 0) AS BIGINT) AS written_bytes
FROM trees WHERE trees.id IN (
    SELECT t.id FROM memberships m JOIN trees t ON t.user_id = m.user_id WHERE m.group_id = @subject
    UNION ALL
    SELECT t.id FROM memberships m JOIN users ON users.payer_id = m.user_id JOIN trees t ON t.user_id = users.id WHERE m.group_id = @subject
    UNION ALL
    SELECT agents.id FROM memberships m JOIN agents ON agents.owner_id = m.user_id WHERE m.group_id = @subject
);

-- name: StoredByAgent :one
SELECT CAST(COALESCE(sum(bytes), 0) AS BIGINT) AS bytes, CAST(COALESCE(sum(written_bytes), 0) AS BIGINT) AS written_bytes
FROM trees WHERE agent_id = CAST(@subject AS TEXT);

-- name: DeleteLimitOf :exec
DELETE FROM limits WHERE subject = $1;
