-- name: SaveChannel :exec
INSERT INTO channels (id, agent_id, keeper_id, kind, name, settings, host, addresses, guests, bots) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (id) DO UPDATE SET keeper_id = $3, name = $5, settings = $6, host = $7, addresses = $8, guests = $9, bots = $10, test = '', test_problem = '';

-- name: Channel :one
SELECT sqlc.embed(channels), EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = channels.id) AS live FROM channels WHERE channels.id = $1;

-- name: Channels :many
SELECT sqlc.embed(channels), EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = channels.id) AS live
FROM channels WHERE channels.agent_id = $1 ORDER BY channels.id;

-- name: BoundChannels :many
SELECT * FROM channels
WHERE channels.agent_id = $1 AND addresses <> '' AND EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = channels.id)
ORDER BY channels.id;

-- name: ChannelBacklog :one
SELECT (
    SELECT count(*) FROM channel_letters l JOIN channel_chats c ON c.id = l.chat_id
    WHERE c.channel_id = @channel_id AND c.address <> @test_address AND c.due_at IS NOT NULL AND l.body IS NOT NULL
) AS letters, EXISTS (
    SELECT 1 FROM channel_chats c WHERE c.channel_id = @channel_id AND c.due_at < now_us() - CAST(@overdue_us AS BIGINT)
) AS overdue;

-- name: DeleteChannel :exec
DELETE FROM channels WHERE id = $1;

-- name: SetChannelTest :exec
UPDATE channels SET test = $2, test_problem = $3 WHERE id = $1;

-- name: NoteReceived :exec
UPDATE channels SET received_at = now_us() WHERE id = $1;

-- name: NoteDelivered :exec
UPDATE channels SET delivered_at = now_us() WHERE id = $1;

-- name: NoteNotDelivered :exec
UPDATE channels SET failed_at = now_us(), problem = @problem, undelivered = undelivered + @given_up WHERE id = @id;

-- name: SaveChannelCode :exec
INSERT INTO channel_codes (channel_id, user_id, code_hash, sender_name, own_workspace, expires_at)
VALUES (@channel_id, @user_id, @code_hash, @sender_name, @own_workspace, now_us() + CAST(@lifetime_us AS BIGINT))
ON CONFLICT (channel_id, user_id) DO UPDATE
SET code_hash = excluded.code_hash, sender_name = excluded.sender_name, own_workspace = excluded.own_workspace, expires_at = excluded.expires_at;

-- name: SpendChannelCode :one
DELETE FROM channel_codes WHERE channel_id = $1 AND code_hash = $2 AND (sender_name = '' OR sender_name = $3) AND expires_at > now_us()
RETURNING user_id, sender_name, own_workspace;

-- name: DeleteChannelCodes :exec
DELETE FROM channel_codes WHERE channel_id = $1;

-- name: DeleteChannelCodesOf :exec
DELETE FROM channel_codes WHERE user_id = $1;

-- name: CreateChannelLink :execrows
INSERT INTO channel_links (id, channel_id, sender_id, sender_name, user_id, own_workspace) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING;

-- name: ChannelLink :one
SELECT sqlc.embed(channel_links), users.username FROM channel_links JOIN users ON users.id = channel_links.user_id WHERE channel_id = $1 AND sender_id = $2;

-- name: DeleteChannelLink :execrows
DELETE FROM channel_links WHERE channel_id = $1 AND user_id = $2;

-- name: DeleteChannelLinks :exec
DELETE FROM channel_links WHERE channel_id = $1;

-- name: DeleteOwnLinks :exec
DELETE FROM channel_links WHERE channel_id = $1 AND own_workspace;

-- name: DeleteOwnLinksOf :exec
DELETE FROM channel_links WHERE user_id = $1 AND own_workspace;

-- name: EraseChannelLinks :exec
-- With an empty agent_id, all of the user's.
DELETE FROM channel_links WHERE user_id = @user_id AND EXISTS (
    SELECT 1 FROM channels WHERE channels.id = channel_links.channel_id AND CAST(@agent_id AS TEXT) IN ('', channels.agent_id)
);

-- name: LinkableChannels :many
SELECT channels.id, channels.kind, channels.name, channels.keeper_id, agents.name AS agent_name, keeper.username AS keeper_name, k.sender_id, k.sender_name,
    k.own_workspace
FROM channels
JOIN agents ON agents.id = channels.agent_id
JOIN agent_levels l ON l.agent_id = channels.agent_id
LEFT JOIN users keeper ON keeper.id = channels.keeper_id
LEFT JOIN channel_links k ON k.channel_id = channels.id AND k.user_id = l.user_id
WHERE l.user_id = @user_id AND channels.id > @after
    AND (k.id IS NOT NULL OR l.level > 0 AND EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = channels.id))
ORDER BY channels.id LIMIT @most;

-- name: TouchPrincipal :one
UPDATE channel_principals SET active_at = now_us() WHERE channel_id = $1 AND stands_for = $2 RETURNING user_id;

-- name: CountPrincipals :one
SELECT count(*) FROM channel_principals WHERE channel_id = $1;

-- name: CreatePrincipalUser :exec
INSERT INTO users (id, username, username_key, display_name, search_key, password_hash, admin, service, payer_id, only_agent_id, created_at)
VALUES ($1, $2, $3, '', '', '', FALSE, TRUE, $4, $5, now_us());

-- name: CreatePrincipal :exec
INSERT INTO channel_principals (user_id, channel_id, stands_for, link_id, active_at) VALUES ($1, $2, $3, $4, now_us());

-- name: SetPrincipalsPayer :exec
UPDATE users SET payer_id = $2 WHERE users.id IN (SELECT user_id FROM channel_principals WHERE channel_id = $1);

-- name: AbandonIdlePrincipals :exec
DELETE FROM channel_principals WHERE link_id IS NULL AND active_at < @before
    AND NOT EXISTS (SELECT 1 FROM schedules WHERE schedules.user_id = channel_principals.user_id AND schedules.due_at IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM conversations WHERE conversations.user_id = channel_principals.user_id);

-- name: AbandonedPrincipals :many
SELECT id FROM users WHERE payer_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM channel_principals WHERE channel_principals.user_id = users.id)
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.id = users.id);

-- name: LinkedPrincipals :many
-- With an empty agent_id, all of the user's.
SELECT p.user_id, p.channel_id, channels.agent_id
FROM channel_links k JOIN channel_principals p ON p.link_id = k.id JOIN channels ON channels.id = k.channel_id
WHERE k.user_id = @user_id AND CAST(@agent_id AS TEXT) IN ('', channels.agent_id) ORDER BY p.channel_id;
