-- name: LearnLater :exec
INSERT INTO learning (agent_id, user_id, due_at) VALUES (@agent_id, @user_id, now_us() + CAST(@delay_us AS BIGINT))
ON CONFLICT (user_id, agent_id) DO UPDATE SET due_at = excluded.due_at, tries = 0;

-- name: DueLearning :one
-- None is due while a run waits for a runner. One that waits for a model may do so for long, and wants no runner.
SELECT * FROM learning
WHERE due_at <= now_us() AND NOT EXISTS (SELECT 1 FROM runs WHERE ready_at <= now_us() AND gate_id = '')
ORDER BY due_at LIMIT 1;

-- name: MoveLearning :one
-- Only if nobody else has moved it. Null ends the work.
UPDATE learning SET due_at = now_us() + CAST(sqlc.narg(delay_us) AS BIGINT), day = @day, passes = @passes, tries = @tries
WHERE agent_id = @agent_id AND user_id = @user_id AND due_at = @due_at
RETURNING due_at;

-- name: SetUntidy :exec
UPDATE learning SET untidy = $3 WHERE agent_id = $1 AND user_id = $2;

-- name: UnlearnedConversation :one
-- One whose run goes on waits for its end, since half of a procedure is none, unless it has been compacted.
SELECT * FROM conversations
WHERE conversations.agent_id = $1 AND conversations.user_id = $2 AND learned_seq < last_seq AND parent_id IS NULL AND NOT temporary
    AND (learned_seq + 1 < read_from OR NOT EXISTS (SELECT 1 FROM runs WHERE runs.conversation_id = conversations.id AND runs.ended_at IS NULL))
ORDER BY updated_at LIMIT 1;

-- name: LatestLearnedRun :one
SELECT runs.id, runs.conversation_id, conversations.model_id FROM conversations JOIN runs ON runs.conversation_id = conversations.id
WHERE conversations.agent_id = $1 AND conversations.user_id = $2 AND learned_seq > 0 AND runs.schedule_id = ''
ORDER BY conversations.updated_at DESC, runs.message_seq DESC LIMIT 1;

-- name: SetLearnedSeq :execrows
UPDATE conversations SET learned_seq = @to_seq WHERE id = @id AND learned_seq = @from_seq;

-- name: CountSkillUse :exec
INSERT INTO skill_uses (agent_id, user_id, folder, uses, used_at) VALUES ($1, $2, $3, 1, now_us())
ON CONFLICT (user_id, agent_id, folder) DO UPDATE SET uses = skill_uses.uses + 1, used_at = excluded.used_at;

-- name: SkillUses :many
SELECT * FROM skill_uses WHERE agent_id = $1 AND user_id = $2;

-- name: EraseSkillUses :exec
DELETE FROM skill_uses WHERE agent_id = $1 AND user_id = $2;
