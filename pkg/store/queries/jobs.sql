-- name: RecordJobFailure :exec
INSERT INTO failed_jobs (id, job, kind, name, user_id, agent_id, cause, failures, failed_at, retrying)
VALUES ($1, $2, $3, $4, $5, $6, $7, 1, now_us(), FALSE)
ON CONFLICT (job) DO UPDATE SET cause = excluded.cause, failures = failed_jobs.failures + 1, failed_at = excluded.failed_at, retrying = FALSE;

-- name: ClearJobFailure :exec
DELETE FROM failed_jobs WHERE job = $1;

-- name: ExpireJobFailures :exec
DELETE FROM failed_jobs WHERE kind IN ('indexing', 'delivery') AND failed_at < now_us() - CAST(@age_us AS BIGINT);

-- name: FailedJobs :many
-- Those of the whole installation come first, or many workspaces' would crowd them out.
SELECT * FROM failed_jobs ORDER BY user_id IS NOT NULL, failed_at DESC LIMIT @most;

-- name: CountFailedJobs :many
SELECT kind, count(*) AS jobs FROM failed_jobs GROUP BY kind;

-- name: RetryJob :one
UPDATE failed_jobs SET retrying = TRUE WHERE id = $1 RETURNING *;
