-- name: PostNotice :exec
-- A channel's principal can't sign in to read one.
INSERT INTO notices (id, user_id, agent_id, kind, subject_id, subject_name, detail, conversation_id, created_at)
SELECT CAST(@id AS TEXT), users.id, CAST(@agent_id AS TEXT), CAST(@kind AS TEXT), CAST(@subject_id AS TEXT), CAST(@subject_name AS TEXT),
    CAST(@detail AS TEXT), CAST(@conversation_id AS TEXT), now_us()
FROM users WHERE users.id = @user_id AND users.payer_id IS NULL
ON CONFLICT (subject_id, kind, user_id) DO UPDATE SET id = excluded.id, subject_name = excluded.subject_name, detail = excluded.detail,
    conversation_id = excluded.conversation_id, seen = FALSE, created_at = excluded.created_at;

-- name: Notices :many
SELECT sqlc.embed(notices), EXISTS (SELECT 1 FROM conversations WHERE conversations.id = notices.conversation_id) AS has_conversation
FROM notices WHERE notices.user_id = @user_id AND notices.id < @before ORDER BY notices.id DESC LIMIT @most;

-- name: SeeNotices :exec
UPDATE notices SET seen = TRUE WHERE user_id = @user_id AND id <= @up_to AND NOT seen;

-- name: WithdrawNotices :exec
DELETE FROM notices WHERE subject_id = $1;

-- name: WithdrawNoticesOfForgottenLessons :exec
DELETE FROM notices WHERE notices.kind = 'lesson_waiting'
    AND NOT EXISTS (SELECT 1 FROM lessons WHERE lessons.tree_id = notices.subject_id AND lessons.state = 'waiting');

-- name: EraseNotices :exec
DELETE FROM notices WHERE user_id = @user_id AND CAST(@agent_id AS TEXT) IN ('', agent_id);

-- name: DeleteNoticesBefore :exec
DELETE FROM notices WHERE created_at < @before;
