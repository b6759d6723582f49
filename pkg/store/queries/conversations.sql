-- name: CreateConversation :one
INSERT INTO conversations (id, root_id, agent_id, user_id, title, permission_mode, temporary, idempotency_key, created_at, updated_at)
VALUES ($1, $1, $2, $3, $4, $5, $6, $7, now_us(), now_us())
ON CONFLICT (user_id, agent_id, idempotency_key) WHERE idempotency_key <> '' DO UPDATE SET idempotency_key = excluded.idempotency_key
RETURNING *;

-- name: Conversation :one
SELECT * FROM conversations WHERE id = $1;

-- name: RecentConversations :many
SELECT * FROM conversations
WHERE agent_id = @agent_id AND user_id = @user_id AND parent_id IS NULL
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @most;

-- name: PinnedConversations :many
SELECT * FROM conversations
WHERE agent_id = @agent_id AND user_id = @user_id AND pinned
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @most;

-- name: ConversationsByID :many
SELECT id, updated_at, untrusted FROM conversations
WHERE agent_id = @agent_id AND user_id = @user_id AND id >= @from_id AND (NOT temporary OR CAST(@with_temporary AS BOOLEAN))
ORDER BY id LIMIT @most;

-- name: UpdateConversation :one
UPDATE conversations SET title = COALESCE(sqlc.narg(title), title), permission_mode = COALESCE(sqlc.narg(permission_mode), permission_mode),
    pinned = COALESCE(sqlc.narg(pinned), pinned)
WHERE id = @id AND parent_id IS NULL RETURNING *;

-- name: DeleteConversation :execrows
DELETE FROM conversations WHERE id = $1 AND parent_id IS NULL;

-- name: DeleteConversationsOf :exec
-- Tasks follow by cascade, so that each is locked after its parent.
DELETE FROM conversations WHERE agent_id = $1 AND user_id = $2 AND parent_id IS NULL;

-- name: DeleteConversationsBefore :execrows
DELETE FROM conversations WHERE conversations.updated_at < @before AND conversations.id IN (
    SELECT old.id FROM conversations old
    WHERE old.updated_at < @before AND old.parent_id IS NULL AND old.id NOT IN (
        SELECT busy.root_id FROM runs JOIN conversations busy ON busy.id = runs.conversation_id WHERE ended_at IS NULL
    )
    LIMIT @most
);

-- name: NoteMessage :one
UPDATE conversations SET
    updated_at = now_us(),
    title = CASE WHEN title = '' THEN CAST(@title AS TEXT) ELSE title END,
    model_id = COALESCE(sqlc.narg(model_id), model_id)
WHERE conversations.id = @id
RETURNING model_id, journal_bytes, subagent, EXISTS (SELECT 1 FROM runs WHERE conversation_id = conversations.id AND ended_at IS NULL) AS busy;

-- name: ReserveEvents :one
UPDATE conversations SET last_seq = last_seq + @count, journal_bytes = journal_bytes + @bytes, untrusted = untrusted OR CAST(@untrusted AS BOOLEAN) WHERE id = @id
RETURNING last_seq, now_us() AS now;

-- name: AppendEvent :exec
INSERT INTO events (conversation_id, seq, run_id, created_at, body) VALUES ($1, $2, $3, $4, $5);

-- name: EventsAfter :many
SELECT * FROM events WHERE conversation_id = @conversation_id AND seq > @after ORDER BY seq LIMIT @most;

-- name: EventsForRun :many
SELECT * FROM events WHERE conversation_id = @id AND replaced_by = 0 AND seq >= (
    SELECT CASE WHEN read_from > CAST(@from_seq AS BIGINT) THEN read_from ELSE CAST(@from_seq AS BIGINT) END FROM conversations WHERE conversations.id = @id
) ORDER BY seq;

-- name: RunMessage :one
SELECT events.* FROM runs JOIN events ON events.conversation_id = runs.conversation_id AND events.seq = runs.message_seq WHERE runs.id = $1;

-- name: LastEventsOfRun :many
SELECT events.* FROM runs JOIN events ON events.conversation_id = runs.conversation_id AND events.seq > runs.message_seq AND events.run_id = runs.id
WHERE runs.id = @id ORDER BY events.seq DESC LIMIT @most;

-- name: SetReadFrom :exec
UPDATE conversations SET read_from = $2 WHERE id = $1;

-- name: EventsBefore :many
SELECT * FROM events WHERE conversation_id = @conversation_id AND seq < @before ORDER BY seq DESC LIMIT @most;

-- name: EventsOfVersion :many
SELECT * FROM events WHERE conversation_id = @conversation_id AND seq < @before AND replaced_by = @replaced_by ORDER BY seq DESC LIMIT @most;

-- name: ReplaceEvents :exec
-- It goes by runs, since a message that waits is journalled in the midst of an earlier run's events.
UPDATE events SET replaced_by = @by_seq
WHERE events.conversation_id = @conversation_id AND events.seq >= @from_seq AND events.seq < @by_seq AND events.replaced_by = 0
    AND events.run_id IN (SELECT runs.id FROM runs WHERE runs.conversation_id = @conversation_id AND runs.message_seq >= @from_seq);

-- name: NoteReplacement :exec
UPDATE conversations SET last_replacement = $2, read_from = $3 WHERE id = $1;

-- name: ForgetTitle :exec
UPDATE conversations SET title = '' WHERE id = $1 AND title = $2;

-- name: FamilyHasOpenRun :one
SELECT EXISTS (
    SELECT 1 FROM runs JOIN conversations ON conversations.id = runs.conversation_id
    WHERE runs.user_id = @user_id AND runs.ended_at IS NULL AND conversations.root_id = @root_id
);

-- name: OpenRunsOfPerson :one
SELECT count(*) FROM runs WHERE user_id = $1 AND ended_at IS NULL AND status <> 'awaiting_approval' AND token_id = '' AND event_id = '' AND schedule_id = '';

-- name: EndedRunsOfPerson :many
SELECT runs.id, runs.status, runs.conversation_id, runs.agent_id, conversations.title
FROM runs JOIN conversations ON conversations.id = runs.conversation_id
WHERE runs.user_id = @user_id AND runs.ended_at IS NOT NULL AND runs.ended_at > now_us() - CAST(@within_us AS BIGINT) AND runs.status <> 'cancelled'
    AND runs.token_id = '' AND runs.event_id = '' AND runs.schedule_id = '' AND runs.parent_run_id = '' AND conversations.parent_id IS NULL
ORDER BY runs.ended_at DESC LIMIT @most;
