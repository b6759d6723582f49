-- name: CreateCompletion :one
-- For the last event of a locked conversation. It gives no row if the Idempotency-Key is taken.
INSERT INTO completions (conversation_id, seq, asked, keyed, created_at)
SELECT id, last_seq, CAST(@asked AS TEXT), CAST(@keyed AS BOOLEAN), now_us() FROM conversations WHERE id = @conversation_id
ON CONFLICT DO NOTHING
RETURNING seq;

-- name: LastCompletionSeq :one
SELECT seq FROM completions WHERE conversation_id = $1 ORDER BY seq DESC LIMIT 1;

-- name: LatestCompletionAsked :one
SELECT * FROM completions WHERE asked = @asked AND (keyed OR created_at > now_us() - CAST(@within AS BIGINT))
ORDER BY created_at DESC LIMIT 1;

-- name: CompletionsAnswered :many
-- Two are enough to tell that a history is ambiguous.
SELECT * FROM completions WHERE answered = $1 LIMIT 2;

-- name: SettleCompletion :exec
UPDATE completions SET given = $3, answered = $4 WHERE conversation_id = $1 AND seq = $2;

-- name: ConversationAwaitsApproval :one
-- For a request of its own, or through a task for a subagent's.
SELECT EXISTS (
    SELECT 1 FROM runs
    WHERE runs.conversation_id = $1 AND runs.ended_at IS NULL AND NOT runs.cancel_requested AND (
        runs.status = 'awaiting_approval' OR runs.status = 'waiting' AND runs.awaited_run_id <> '' AND EXISTS (
            SELECT 1 FROM runs asking
            WHERE asking.status = 'awaiting_approval'
                AND (asking.id = runs.awaited_run_id OR asking.top_run_id = runs.id AND asking.top_run_id <> '' AND NOT asking.reports)
        )
    )
);
