-- name: CreateApproval :exec
INSERT INTO approvals (id, run_id, seq, expires_at) VALUES ($1, $2, $3, $4);

-- name: AwaitApproval :exec
-- The run is ready again when its approvals expire, so that a runner ends it.
UPDATE runs SET runner_id = NULL, status = 'awaiting_approval', gate_id = '', fallback_gate_id = '',
    ready_at = CASE WHEN cancel_requested THEN now_us() ELSE CAST(@expires_at AS BIGINT) END
WHERE id = @id;

-- name: ApprovalRun :one
SELECT run_id FROM approvals WHERE id = $1;

-- name: OpenApprovals :many
SELECT sqlc.embed(events), root.id AS root_id, root.title, conversations.subagent, runs.agent_id, agents.name AS agent_name, l.level
FROM runs
JOIN approvals ON approvals.run_id = runs.id
JOIN events ON events.conversation_id = runs.conversation_id AND events.seq = approvals.seq
JOIN conversations ON conversations.id = runs.conversation_id
JOIN conversations root ON root.id = conversations.root_id
JOIN agents ON agents.id = runs.agent_id
JOIN agent_levels l ON l.agent_id = runs.agent_id AND l.user_id = runs.user_id
WHERE runs.user_id = @user_id AND ended_at IS NULL AND status = 'awaiting_approval' AND NOT cancel_requested
    AND NOT decided AND expires_at > now_us() AND approvals.id > @after
    AND NOT EXISTS (SELECT 1 FROM revoked_runs WHERE revoked_runs.id = runs.id)
ORDER BY approvals.id LIMIT @most;

-- name: HoldAwaitingRun :execrows
-- Keeps a runner from claiming the run, as it would at the moment of expiry.
UPDATE runs SET status = status WHERE id = $1 AND status = 'awaiting_approval' AND NOT cancel_requested;

-- name: DecideApproval :one
UPDATE approvals SET decided = TRUE WHERE id = $1 AND run_id = $2 AND NOT decided AND expires_at > now_us() RETURNING seq;

-- name: ResumeDecidedRun :execrows
UPDATE runs SET status = 'queued', ready_at = now_us(), trace_links = trim(trace_links || ' ' || CAST(@trace_link AS TEXT))
WHERE runs.id = @id AND NOT EXISTS (SELECT 1 FROM approvals WHERE run_id = @id AND NOT decided);

-- name: CancelAwaitingRun :one
-- It may be waiting for its own request, or through a task for a subagent's.
UPDATE runs SET cancel_requested = TRUE, ready_at = now_us()
WHERE runs.conversation_id = $1 AND runs.ended_at IS NULL AND (
    runs.status = 'awaiting_approval' OR runs.status = 'waiting' AND runs.awaited_run_id <> '' AND EXISTS (
        SELECT 1 FROM runs asking
        WHERE asking.status = 'awaiting_approval'
            AND (asking.id = runs.awaited_run_id OR asking.top_run_id = runs.id AND asking.top_run_id <> '' AND NOT asking.reports)
    )
)
RETURNING id;

-- name: CancelRevokedWaits :exec
UPDATE runs SET cancel_requested = TRUE, ready_at = now_us()
WHERE ready_at IS NOT NULL AND NOT cancel_requested AND status IN ('waiting', 'awaiting_approval')
    AND EXISTS (SELECT 1 FROM revoked_runs WHERE revoked_runs.id = runs.id);
