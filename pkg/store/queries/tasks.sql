-- name: CreateTask :exec
INSERT INTO conversations (id, parent_id, root_id, agent_id, user_id, title, subagent, role, permission_mode, temporary, created_at, updated_at)
SELECT CAST(@id AS TEXT), parent.id, parent.root_id, parent.agent_id, parent.user_id, CAST(@title AS TEXT), CAST(@subagent AS TEXT), NULL, '',
    parent.temporary, now_us(), now_us()
FROM conversations parent WHERE parent.id = @parent_id;

-- name: SetRole :exec
UPDATE conversations SET role = $2 WHERE id = $1;

-- name: CountTaskRuns :one
-- Those that are open under one conversation, and all that its root has had.
SELECT count(*) AS total, count(CASE WHEN runs.ended_at IS NULL AND task.parent_id = CAST(@parent_id AS TEXT) THEN 1 END) AS open
FROM conversations task JOIN runs ON runs.conversation_id = task.id
WHERE task.root_id = @root_id AND task.parent_id IS NOT NULL;

-- name: AdoptRun :exec
UPDATE runs SET parent_run_id = $2, top_run_id = $3, reports = $4, definition_revision = $5, version = $6 WHERE id = $1;

-- name: Tasks :many
-- Each with its latest run.
SELECT task.id, task.subagent, task.title, runs.id AS run_id, runs.status, runs.failure_reason, runs.failure_message,
    CAST(runs.ended_at IS NOT NULL AS BOOLEAN) AS ended, CAST(now_us() - runs.created_at AS BIGINT) AS age_us
FROM conversations task JOIN runs ON runs.conversation_id = task.id
WHERE task.parent_id = CAST(@parent_id AS TEXT) AND runs.message_seq = (SELECT max(later.message_seq) FROM runs later WHERE later.conversation_id = task.id)
ORDER BY task.id;

-- name: DetachRun :execrows
UPDATE runs SET reports = TRUE WHERE id = $1 AND ended_at IS NULL;

-- name: WakeAwaitingRun :one
-- One that is being cancelled will not read the answer, which must then come as a message.
UPDATE runs SET ready_at = now_us()
WHERE runs.conversation_id = @conversation_id AND runs.ended_at IS NULL AND runs.status = 'waiting' AND runs.awaited_run_id = @awaited_run_id
    AND NOT runs.cancel_requested AND EXISTS (SELECT 1 FROM runs awaited WHERE awaited.id = @awaited_run_id AND awaited.ended_at IS NOT NULL)
RETURNING id;

-- name: CancelChildRuns :many
UPDATE runs SET cancel_requested = TRUE, ready_at = CASE WHEN ready_at IS NOT NULL THEN now_us() END
WHERE parent_run_id = $1 AND parent_run_id <> '' AND ended_at IS NULL
RETURNING id, conversation_id;
