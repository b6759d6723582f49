-- name: RenewLease :exec
INSERT INTO runners (id, lease_ends_at, host, version, max_runs, started_at)
VALUES (@id, now_us() + CAST(@lease_us AS BIGINT), @host, @version, @max_runs, @started_at)
ON CONFLICT (id) DO UPDATE SET lease_ends_at = excluded.lease_ends_at;

-- name: EndLease :exec
DELETE FROM runners WHERE id = $1;

-- name: EndExpiredLeases :exec
-- The runner that asks is alive, even if one long write to SQLite has held up its heartbeat.
DELETE FROM runners WHERE lease_ends_at < now_us() AND id <> @asker;

-- name: LostRunners :many
SELECT DISTINCT CAST(runner_id AS TEXT) AS runner_id FROM runs
WHERE runner_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM runners WHERE runners.id = runs.runner_id);

-- name: ReleaseRunsOf :execrows
-- It names the runner, because after waiting on a row PostgreSQL checks that
-- row again but not a subquery, and would release a run that has a new holder.
UPDATE runs SET runner_id = NULL, ready_at = now_us(), strikes = strikes + 1 WHERE runner_id = CAST(@runner_id AS TEXT);

-- name: ReadyRuns :many
-- Users take turns: a run's turn counts its user's runs that are held or before
-- it. Within a turn the longest wait comes first, and a user's wait starts again
-- whenever one of their runs ends. Only as many runs pass a model's gate as it
-- has room for, apart from those that must now be ended. Attempts at checks come after all others.
WITH held AS (
    SELECT user_id, count(*) AS runs FROM runs WHERE runner_id IS NOT NULL GROUP BY user_id
), served AS (
    SELECT user_id, (SELECT max(ended_at) FROM runs WHERE runs.user_id = waiting.user_id AND ended_at IS NOT NULL) AS at
    FROM runs waiting WHERE ready_at <= now_us() GROUP BY user_id
), gates AS (
    SELECT model_id, failures > 0 AS down, CASE
        WHEN closed_until > now_us() THEN 0
        WHEN failures > 0 THEN 1 - (SELECT count(*) FROM runs WHERE id = probe_id AND gate_id = model_gates.model_id AND runner_id IS NOT NULL)
        ELSE NULLIF(max_runs, 0) - (SELECT count(*) FROM runs WHERE gate_id = model_gates.model_id AND runner_id IS NOT NULL)
    END AS room
    FROM model_gates
), ready AS (
    SELECT id, runs.user_id, strikes, ready_at,
        COALESCE(held.runs, 0) + CASE WHEN EXISTS (SELECT 1 FROM attempts WHERE attempts.id = runs.user_id) THEN 1000000 ELSE 0 END AS held_runs,
        CASE WHEN down AND room <= 0 AND fallback_gate_id <> '' THEN fallback_gate_id ELSE gate_id END AS gate,
        CASE WHEN served.at > ready_at THEN served.at ELSE ready_at END AS since,
        cancel_requested OR COALESCE(waiting_since < now_us() - CAST(@patience_us AS BIGINT), FALSE) AS ending
    FROM runs
    LEFT JOIN held ON held.user_id = runs.user_id
    LEFT JOIN served ON served.user_id = runs.user_id
    LEFT JOIN gates ON gates.model_id = gate_id
    WHERE ready_at <= now_us()
), turns AS (
    SELECT ready.*, held_runs + row_number() OVER (PARTITION BY user_id, gate ORDER BY ready_at) AS turn FROM ready
), lined_up AS (
    SELECT turns.*, row_number() OVER (PARTITION BY gate ORDER BY turn, since, ready_at) AS place FROM turns
), passing AS (
    SELECT lined_up.*, row_number() OVER (PARTITION BY strikes >= CAST(@suspect_strikes AS INTEGER) ORDER BY turn, since, ready_at) AS among_alike
    FROM lined_up LEFT JOIN gates ON gates.model_id = gate
    WHERE room IS NULL OR place <= room OR ending
)
SELECT id, user_id, strikes FROM passing
WHERE strikes < CAST(@suspect_strikes AS INTEGER) OR among_alike <= CAST(@most_suspects AS INTEGER)
ORDER BY turn, since, ready_at LIMIT @most;

-- name: ClaimRun :one
UPDATE runs SET
    epoch = epoch + 1, commits = 0, runner_id = CAST(@runner_id AS TEXT), ready_at = NULL, status = 'running',
    restored_seq = COALESCE(restored_seq, (SELECT 0 FROM restored_messages WHERE restored_messages.id = runs.event_id)),
    definition_revision = COALESCE(definition_revision, (SELECT attempts.revision FROM attempts WHERE attempts.id = runs.user_id), CASE
        WHEN runs.level >= CAST(@draft_level AS INTEGER) THEN (SELECT head FROM trees WHERE trees.id = runs.agent_id)
        ELSE (SELECT published_revision FROM agents WHERE agents.id = runs.agent_id)
    END),
    version = CASE
        WHEN definition_revision IS NOT NULL OR EXISTS (SELECT 1 FROM attempts WHERE attempts.id = runs.user_id) THEN version
        WHEN runs.level >= CAST(@draft_level AS INTEGER) THEN 0
        ELSE (SELECT published_version FROM agents WHERE agents.id = runs.agent_id)
    END
WHERE runs.id = @id AND ready_at <= now_us()
RETURNING epoch, conversation_id, agent_id, user_id, level, token_id, address, model_id, definition_revision, version, strikes, gate_id, parent_run_id, top_run_id, restored_seq,
    trace_parent, trace_links, event_id, schedule_id, unattended,
    CAST(event_id <> '' AND NOT EXISTS (SELECT 1 FROM channel_events e WHERE e.id = runs.event_id AND e.link_id <> '') AS BOOLEAN) AS guest,
    CAST(COALESCE((SELECT trials.user_id FROM attempts JOIN trials ON trials.id = attempts.trial_id WHERE attempts.id = runs.user_id), '') AS TEXT) AS starter_id,
    CAST(COALESCE((SELECT users.payer_id FROM users WHERE users.id = runs.user_id), runs.user_id) AS TEXT) AS payer_id,
    EXISTS (SELECT 1 FROM untrusted_conversations u WHERE u.id = runs.conversation_id) AS untrusted,
    EXISTS (SELECT 1 FROM lessons WHERE lessons.run_id = runs.id AND lessons.state IN ('waiting', 'testing')) AS holds_lessons,
    CAST(cancel_requested OR EXISTS (SELECT 1 FROM revoked_runs WHERE revoked_runs.id = runs.id) AS BOOLEAN) AS cancel_requested,
    CAST(COALESCE(now_us() - waiting_since, -1) AS BIGINT) AS waited_us,
    (SELECT setup_stamp FROM installation) AS setup_stamp;

-- name: NoteClaimSpan :exec
UPDATE runs SET trace_links = $3 WHERE id = $1 AND epoch = $2;

-- name: HeldRuns :many
SELECT id, epoch, CAST(cancel_requested OR EXISTS (SELECT 1 FROM revoked_runs WHERE revoked_runs.id = runs.id) AS BOOLEAN) AS cancel_requested
FROM runs WHERE runner_id = CAST(@runner_id AS TEXT);

-- name: FenceRun :one
-- Locks the run for as long as a commit takes, if this epoch still holds it.
UPDATE runs SET commits = commits + 1, waiting_since = NULL, strikes = CASE WHEN CAST(@progress AS BOOLEAN) THEN 0 ELSE strikes END
WHERE runs.id = @id AND epoch = @epoch AND commits = @commits AND runner_id IS NOT NULL
RETURNING CAST(cancel_requested OR EXISTS (SELECT 1 FROM revoked_runs WHERE revoked_runs.id = runs.id) AS BOOLEAN) AS cancel_requested,
    EXISTS (SELECT 1 FROM untrusted_conversations u WHERE u.id = runs.conversation_id) AS untrusted,
    (SELECT setup_stamp FROM installation) AS setup_stamp;

-- name: ReleaseRun :exec
UPDATE runs SET runner_id = NULL, ready_at = now_us() + CAST(@delay_us AS BIGINT), strikes = strikes + @strikes
WHERE id = @id AND epoch = @epoch AND runner_id IS NOT NULL;

-- name: ParkRun :execrows
-- A run that is to be cancelled does not wait, even if that was asked for a moment ago.
UPDATE runs SET
    runner_id = NULL, status = 'waiting', gate_id = @gate_id, fallback_gate_id = @fallback_gate_id, awaited_run_id = @awaited_run_id,
    ready_at = now_us() + CASE WHEN cancel_requested THEN 0 ELSE CAST(@delay_us AS BIGINT) END,
    waiting_since = CASE WHEN CAST(@outage AS BOOLEAN) THEN COALESCE(waiting_since, now_us()) END
WHERE id = @id AND epoch = @epoch AND runner_id IS NOT NULL;
