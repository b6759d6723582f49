-- name: RunCensus :many
-- A run that waits at a model's gate is not queued, since more runners would not help it.
SELECT CAST(state AS TEXT) AS state, count(*) AS runs,
    CAST(now_us() - min(CASE WHEN state = 'queued' THEN ready_at ELSE created_at END) AS BIGINT) AS oldest_us
FROM (
    SELECT ready_at, created_at, CASE
        WHEN runner_id IS NOT NULL THEN 'running'
        WHEN status = 'waiting' AND gate_id <> '' THEN 'model'
        WHEN ready_at <= now_us() THEN 'queued'
        WHEN ready_at IS NULL THEN 'behind'
        WHEN status = 'awaiting_approval' THEN 'approval'
        WHEN status = 'waiting' AND awaited_run_id <> '' THEN 'subagent'
        ELSE 'delayed'
    END AS state
    FROM runs WHERE ended_at IS NULL
) unended
GROUP BY state;

-- name: Runners :many
SELECT id, host, version, max_runs, started_at, CAST(lease_ends_at >= now_us() AS BOOLEAN) AS alive,
    (SELECT count(*) FROM runs WHERE runs.runner_id = runners.id) AS runs
FROM runners ORDER BY started_at, id;

-- name: InboxCensus :one
SELECT count(*) AS messages, CAST(COALESCE(now_us() - min(e.created_at), 0) AS BIGINT) AS oldest_us
FROM channel_events e JOIN live_channels ON live_channels.id = e.channel_id WHERE e.body IS NOT NULL;

-- name: OutboxCensus :one
SELECT count(*) AS messages, CAST(COALESCE(now_us() - min(l.created_at), 0) AS BIGINT) AS oldest_us
FROM channel_letters l JOIN channel_chats c ON c.id = l.chat_id JOIN live_channels ON live_channels.id = c.channel_id WHERE l.body IS NOT NULL;
