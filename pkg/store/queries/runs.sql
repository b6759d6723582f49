-- name: CreateRun :exec
INSERT INTO runs (id, conversation_id, message_seq, agent_id, user_id, model_id, idempotency_key, request_digest, status, ready_at, created_at, level, token_id, address, trace_parent, event_id, schedule_id, unattended)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'queued', $9, $10, $11, $12, $13, $14, $15, $16, $17);

-- name: Run :one
SELECT * FROM runs WHERE id = $1;

-- name: RunByIdempotencyKey :one
SELECT id, request_digest FROM runs WHERE conversation_id = $1 AND idempotency_key = $2 AND idempotency_key <> '';

-- name: LastRun :one
SELECT * FROM runs WHERE conversation_id = $1 ORDER BY message_seq DESC LIMIT 1;

-- name: CountOpenRunsOf :one
SELECT count(*) FROM runs WHERE user_id = $1 AND ended_at IS NULL;

-- name: CountOpenRuns :one
SELECT count(*) FROM runs WHERE ended_at IS NULL;

-- name: RequestCancel :one
-- A run that is waiting for a later time becomes ready, so that a runner ends it.
UPDATE runs SET cancel_requested = TRUE, ready_at = CASE WHEN ready_at IS NOT NULL THEN now_us() END
WHERE id = $1 AND ended_at IS NULL
RETURNING epoch, parent_run_id;

-- name: EndRun :one
-- It is fenced like any commit. Epoch zero ends a run that has never been claimed.
UPDATE runs
SET status = @status, failure_reason = @failure_reason, failure_message = @failure_message, ended_at = now_us(), runner_id = NULL, ready_at = NULL
WHERE id = @id AND epoch = @epoch AND commits = @commits AND (runner_id IS NOT NULL OR epoch = 0)
RETURNING reports;

-- name: ReadyNextRun :one
UPDATE runs SET ready_at = now_us()
WHERE epoch = 0 AND ready_at IS NULL AND id = (
    SELECT next.id FROM runs next WHERE next.conversation_id = $1 AND next.ended_at IS NULL ORDER BY next.message_seq LIMIT 1
)
RETURNING id;
