-- name: RenewLease :exec
INSERT INTO runners (id, lease_ends_at) VALUES (@id, now_us() + CAST(@lease_us AS BIGINT))
ON CONFLICT (id) DO UPDATE SET lease_ends_at = excluded.lease_ends_at;

-- name: EndLease :exec
DELETE FROM runners WHERE id = $1;

-- name: EndExpiredLeases :exec
DELETE FROM runners WHERE lease_ends_at < now_us();

-- name: ReleaseOrphanedRuns :execrows
UPDATE runs SET runner_id = NULL, ready_at = now_us(), strikes = strikes + 1
WHERE runner_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM runners WHERE runners.id = runs.runner_id);

-- name: ReadyRuns :many
-- Users take turns: a run's turn counts its user's runs that are held or before
-- it, and a tie goes to the user with less waiting. Only as many runs pass a
-- model's gate as it has room for, apart from those that must now be ended.
WITH held AS (
    SELECT user_id, count(*) AS runs FROM runs WHERE runner_id IS NOT NULL GROUP BY user_id
), gates AS (
    SELECT model_id, CASE WHEN closed_until > now_us() THEN 0 WHEN failures > 0 THEN 1 ELSE NULLIF(max_runs, 0) END
        - (SELECT count(*) FROM runs WHERE gate_id = model_gates.model_id AND runner_id IS NOT NULL) AS room
    FROM model_gates
), ready AS (
    SELECT id, runs.user_id, gate_id, strikes, ready_at,
        cancel_requested OR COALESCE(waiting_since < now_us() - CAST(@patience_us AS BIGINT), FALSE) AS ending,
        COALESCE(held.runs, 0) + row_number() OVER (PARTITION BY runs.user_id, gate_id ORDER BY ready_at) AS turn,
        count(*) OVER (PARTITION BY runs.user_id, gate_id) AS backlog
    FROM runs LEFT JOIN held ON held.user_id = runs.user_id
    WHERE ready_at <= now_us()
), lined_up AS (
    SELECT ready.*, row_number() OVER (PARTITION BY gate_id ORDER BY turn, backlog, ready_at) AS place FROM ready
)
SELECT id, user_id, strikes FROM lined_up LEFT JOIN gates ON model_id = gate_id
WHERE room IS NULL OR place <= room OR ending
ORDER BY strikes > 1, turn, backlog, ready_at LIMIT @most;

-- name: ClaimRun :one
UPDATE runs SET
    epoch = epoch + 1, commits = 0, runner_id = CAST(@runner_id AS TEXT), ready_at = NULL, status = 'running',
    definition_revision = COALESCE(definition_revision, (SELECT head FROM trees WHERE trees.id = runs.agent_id))
WHERE runs.id = @id AND ready_at <= now_us()
RETURNING epoch, conversation_id, agent_id, user_id, model_id, definition_revision, strikes, cancel_requested, gate_id,
    CAST(COALESCE(now_us() - waiting_since, -1) AS BIGINT) AS waited_us;

-- name: HeldRuns :many
SELECT id, epoch, cancel_requested FROM runs WHERE runner_id = CAST(@runner_id AS TEXT);

-- name: FenceRun :one
-- Locks the run for as long as a commit takes, if this epoch still holds it.
UPDATE runs SET commits = commits + 1, strikes = 0, waiting_since = NULL
WHERE id = $1 AND epoch = $2 AND commits = $3 AND runner_id IS NOT NULL
RETURNING cancel_requested;

-- name: ReleaseRun :exec
UPDATE runs SET runner_id = NULL, ready_at = now_us() + CAST(@delay_us AS BIGINT), strikes = strikes + @strikes
WHERE id = @id AND epoch = @epoch AND runner_id IS NOT NULL;

-- name: ParkRun :execrows
-- A run that is to be cancelled does not wait, even if that was asked for a moment ago.
UPDATE runs SET
    runner_id = NULL, status = 'waiting', gate_id = @gate_id,
    ready_at = now_us() + CASE WHEN cancel_requested THEN 0 ELSE CAST(@delay_us AS BIGINT) END,
    waiting_since = CASE WHEN CAST(@outage AS BOOLEAN) THEN COALESCE(waiting_since, now_us()) END
WHERE id = @id AND epoch = @epoch AND runner_id IS NOT NULL;
