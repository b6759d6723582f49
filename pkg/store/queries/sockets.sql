-- name: SaveSocket :exec
INSERT INTO channel_sockets (channel_id, due_at) VALUES ($1, now_us())
ON CONFLICT (channel_id) DO UPDATE SET revision = channel_sockets.revision + 1, connected_at = 0, problem = '';

-- name: DeleteSocket :exec
DELETE FROM channel_sockets WHERE channel_id = $1;

-- name: SocketStatus :one
SELECT connected_at, problem, CAST(due_at - now_us() AS BIGINT) AS lease_us FROM channel_sockets WHERE channel_id = $1;

-- name: HasSockets :one
SELECT EXISTS (SELECT 1 FROM channel_sockets);

-- name: HoldSockets :many
-- Renews the holder's leases, and takes those that have run out.
UPDATE channel_sockets
SET connected_at = CASE WHEN holder = @holder AND due_at > now_us() THEN connected_at ELSE 0 END, holder = @holder, due_at = now_us() + CAST(@lease_us AS BIGINT)
WHERE (holder = @holder OR due_at <= now_us()) AND EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = channel_sockets.channel_id)
RETURNING channel_id, revision;

-- name: ReleaseSockets :exec
UPDATE channel_sockets SET holder = '', due_at = now_us(), connected_at = 0 WHERE holder = $1;

-- name: NoteSocket :exec
UPDATE channel_sockets SET connected_at = CASE WHEN CAST(@connected AS BOOLEAN) THEN now_us() ELSE 0 END, problem = @problem
WHERE channel_id = @channel_id AND holder = @holder AND revision = @revision;
