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
SELECT id FROM runs WHERE ready_at <= now_us() ORDER BY ready_at LIMIT @most;

-- name: ClaimRun :one
UPDATE runs SET
    epoch = epoch + 1, runner_id = CAST(@runner_id AS TEXT), ready_at = NULL, status = 'running',
    definition_revision = COALESCE(definition_revision, (SELECT head FROM trees WHERE trees.id = runs.agent_id))
WHERE runs.id = @id AND ready_at <= now_us()
RETURNING *;

-- name: HeldRuns :many
SELECT id, epoch, cancel_requested FROM runs WHERE runner_id = CAST(@runner_id AS TEXT);

-- name: FenceRun :one
-- Locks the run for as long as a commit takes, if this epoch still holds it.
UPDATE runs SET strikes = 0 WHERE id = $1 AND epoch = $2 AND runner_id IS NOT NULL
RETURNING cancel_requested;

-- name: ReleaseRun :exec
UPDATE runs SET runner_id = NULL, ready_at = now_us() + CAST(@delay_us AS BIGINT), strikes = strikes + @strikes
WHERE id = @id AND epoch = @epoch AND runner_id IS NOT NULL;
