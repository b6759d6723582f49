-- name: ChatAt :one
SELECT id FROM channel_chats WHERE channel_id = $1 AND address = $2;

-- name: CountChats :one
SELECT count(*) FROM channel_chats WHERE channel_id = $1;

-- name: CreateChat :one
INSERT INTO channel_chats (id, channel_id, address, active_at) VALUES ($1, $2, $3, now_us())
ON CONFLICT (channel_id, address) DO UPDATE SET active_at = excluded.active_at
RETURNING id;

-- name: PokeChat :one
-- Locks the chat, makes it due, and numbers what is added to it.
UPDATE channel_chats
SET last_number = last_number + 1, poked = TRUE, active_at = now_us(), due_at = CASE WHEN held OR due_at < now_us() THEN due_at ELSE now_us() END
WHERE id = $1 RETURNING last_number;

-- name: DeleteChats :exec
DELETE FROM channel_chats WHERE channel_id = $1;

-- name: ChatOutlook :one
-- The wait is until a chat that is not due becomes so, or zero if none will.
SELECT EXISTS (SELECT 1 FROM channels) AS has_channels,
    CAST(COALESCE((SELECT min(due_at) FROM channel_chats WHERE due_at > now_us()) - now_us(), 0) AS BIGINT) AS wait_us;

-- name: DueChats :many
-- Channels take turns.
WITH due AS (
    SELECT id, channel_id, due_at, row_number() OVER (PARTITION BY channel_id ORDER BY due_at) AS turn FROM channel_chats WHERE due_at <= now_us()
)
SELECT id, channel_id FROM due WHERE turn <= CAST(@per_channel AS INTEGER) ORDER BY turn, due_at LIMIT @most;

-- name: ClaimChat :one
UPDATE channel_chats SET epoch = epoch + 1, held = TRUE, poked = FALSE, due_at = now_us() + CAST(@lease_us AS BIGINT)
WHERE id = @id AND due_at <= now_us() RETURNING *;

-- name: HoldChat :execrows
UPDATE channel_chats SET due_at = now_us() + CAST(@lease_us AS BIGINT) WHERE id = @id AND epoch = @epoch AND held;

-- name: ReleaseChat :exec
-- A delay of zero leaves it until there is new work.
UPDATE channel_chats SET held = FALSE, due_at = CASE WHEN poked THEN now_us() ELSE now_us() + NULLIF(CAST(@delay_us AS BIGINT), 0) END
WHERE id = @id AND epoch = @epoch;

-- name: SaveChat :exec
UPDATE channel_chats SET conversation_id = $2, language = $3 WHERE id = $1;

-- name: BotTurns :one
SELECT CAST(COALESCE(max(bot_turns), 0) AS INTEGER) FROM channel_chats WHERE channel_id = $1 AND address = $2;

-- name: CountTurn :exec
-- bot_turns is 1 for a bot's message, and 0 for a person's.
INSERT INTO channel_chats (id, channel_id, address, bot_turns, active_at) VALUES ($1, $2, $3, $4, now_us())
ON CONFLICT (channel_id, address) DO UPDATE SET bot_turns = (channel_chats.bot_turns + 1) * excluded.bot_turns, active_at = excluded.active_at;

-- name: HasChannelEvent :one
SELECT EXISTS (SELECT 1 FROM channel_events WHERE channel_id = $1 AND message_id = $2);

-- name: WaitingEvents :one
SELECT count(*) AS events, CAST(COALESCE(sum(size), 0) AS BIGINT) AS bytes FROM channel_events WHERE channel_id = $1 AND body IS NOT NULL;

-- name: CreateChannelEvent :exec
INSERT INTO channel_events (id, channel_id, chat_id, number, message_id, sender_id, body, size, trace_parent, review, ref, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, now_us())
ON CONFLICT (channel_id, message_id) DO NOTHING;

-- name: NextChannelEvent :one
SELECT sqlc.embed(e), EXISTS (SELECT 1 FROM runs WHERE runs.event_id = e.id AND runs.event_id <> '' AND runs.idempotency_key <> '') AS has_run,
    CAST(now_us() AS BIGINT) AS now
FROM channel_events e WHERE e.channel_id = $1 AND e.chat_id = $2 AND e.body IS NOT NULL ORDER BY e.number LIMIT 1;

-- name: AdmitChannelEvent :exec
UPDATE channel_events SET link_id = $2, member = $3, sender_name = $4 WHERE id = $1;

-- name: SetProgress :exec
UPDATE channel_events SET progress = $2 WHERE id = $1;

-- name: EventsInProgress :many
SELECT e.id, e.message_id, e.ref, e.progress,
    EXISTS (SELECT 1 FROM runs WHERE runs.event_id = e.id AND runs.event_id <> '' AND runs.ended_at IS NULL) AS running,
    EXISTS (SELECT 1 FROM runs WHERE runs.event_id = e.id AND runs.event_id <> '' AND runs.ended_at IS NULL AND runs.status = 'awaiting_approval') AS asking
FROM channel_events e WHERE e.chat_id = $1 AND e.progress IS NOT NULL;

-- name: FailChannelEvent :exec
UPDATE channel_events SET failures = failures + 1 WHERE id = $1;

-- name: PostponeChannelEvent :exec
UPDATE channel_events SET retry_at = now_us() + CAST(@delay_us AS BIGINT) WHERE id = @id;

-- name: HastenChannelEvents :exec
UPDATE channel_events SET retry_at = 0 WHERE channel_id = $1 AND body IS NOT NULL AND retry_at > 0;

-- name: FinishChannelEvent :exec
UPDATE channel_events SET body = NULL WHERE id = $1;

-- name: ChatOfEvent :one
SELECT e.chat_id, e.channel_id, c.address, channels.kind
FROM channel_events e JOIN channel_chats c ON c.id = e.chat_id JOIN channels ON channels.id = e.channel_id WHERE e.id = $1;

-- name: OpenRunsOfChannel :many
-- Newest first.
SELECT runs.id, runs.status, runs.conversation_id, conversations.root_id, e.chat_id, e.sender_id, e.review
FROM runs JOIN channel_events e ON e.id = runs.event_id JOIN conversations ON conversations.id = runs.conversation_id
WHERE runs.event_id <> '' AND runs.ended_at IS NULL AND e.channel_id = $1
ORDER BY runs.id DESC;

-- name: LastAnswerTo :one
-- The run that had last answered a sender in a chat when their event came.
SELECT runs.id FROM runs
JOIN channel_events asked ON asked.id = runs.event_id
JOIN channel_chats chat ON chat.id = asked.chat_id
JOIN channel_events e ON e.id = @event_id AND e.channel_id = asked.channel_id AND e.sender_id = asked.sender_id
WHERE runs.user_id = @user_id AND runs.ended_at IS NOT NULL AND runs.ended_at <= e.created_at
    AND runs.status = 'completed' AND runs.parent_run_id = '' AND chat.address = @address
ORDER BY runs.ended_at DESC LIMIT 1;

-- name: UndecidedApprovals :many
SELECT id FROM approvals WHERE run_id = $1 AND NOT decided;

-- name: UnadmittedRuns :many
SELECT runs.id, runs.conversation_id FROM runs
WHERE event_id <> '' AND ended_at IS NULL AND NOT cancel_requested AND NOT EXISTS (SELECT 1 FROM admitted_events WHERE admitted_events.id = runs.event_id);

-- name: CreateLetter :exec
INSERT INTO channel_letters (id, chat_id, number, event_id, conversation_id, body, trace_parent, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, now_us())
ON CONFLICT (id) DO NOTHING;

-- name: NextLetter :one
SELECT sqlc.embed(l), e.message_id AS reply_to, e.ref, e.chat_id AS asked_in, e.created_at AS asked_at, e.sender_id, e.sender_name, e.link_id,
    c.user_id AS author_id, CAST(now_us() AS BIGINT) AS now,
    EXISTS (SELECT 1 FROM admitted_events WHERE admitted_events.id = l.event_id) AS admitted,
    EXISTS (SELECT 1 FROM restored_messages r WHERE r.id IN (l.id, l.event_id)) AS restored
FROM channel_letters l LEFT JOIN channel_events e ON e.id = l.event_id LEFT JOIN conversations c ON c.id = l.conversation_id
WHERE l.chat_id = $1 AND l.body IS NOT NULL ORDER BY l.number LIMIT 1;

-- name: RewriteLetter :exec
UPDATE channel_letters SET body = $2 WHERE id = $1;

-- name: FinishLetter :exec
UPDATE channel_letters SET body = NULL WHERE id = $1;

-- name: AdvanceLetter :exec
UPDATE channel_letters SET done = @done, failures = @failures, doubtful = @doubtful, retry_at = now_us() + CAST(@delay_us AS BIGINT) WHERE id = @id;

-- name: HastenLetters :exec
UPDATE channel_letters SET retry_at = 0 WHERE body IS NOT NULL AND chat_id IN (SELECT c.id FROM channel_chats c WHERE c.channel_id = $1);

-- name: HastenChats :exec
UPDATE channel_chats SET due_at = now_us() WHERE channel_id = $1 AND NOT held AND due_at > now_us();

-- name: DeleteLettersBefore :exec
DELETE FROM channel_letters WHERE body IS NULL AND created_at < @before;

-- name: DeleteChannelEventsBefore :exec
DELETE FROM channel_events WHERE body IS NULL AND channel_events.created_at < @before
    AND NOT EXISTS (SELECT 1 FROM schedules WHERE schedules.event_id = channel_events.id)
    AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.event_id = channel_events.id AND runs.event_id <> '' AND runs.ended_at IS NULL)
    AND NOT EXISTS (SELECT 1 FROM channel_letters l WHERE l.chat_id = channel_events.chat_id AND l.body IS NOT NULL);

-- name: DeleteChatsBefore :exec
DELETE FROM channel_chats WHERE active_at < @before
    AND NOT EXISTS (SELECT 1 FROM channel_events e JOIN schedules ON schedules.event_id = e.id WHERE e.chat_id = channel_chats.id);
