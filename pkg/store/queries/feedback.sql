-- name: Feedback :one
SELECT sqlc.embed(f), EXISTS (SELECT 1 FROM attached_feedback a WHERE a.run_id = f.run_id) AS attached
FROM feedback f WHERE f.run_id = $1;

-- name: FeedbackInConversation :many
SELECT sqlc.embed(f), EXISTS (SELECT 1 FROM attached_feedback a WHERE a.run_id = f.run_id) AS attached
FROM feedback f WHERE f.conversation_id = @conversation_id AND f.run_id > @after ORDER BY f.run_id LIMIT @most;

-- name: FeedbackInWorkspace :many
SELECT sqlc.embed(f), EXISTS (SELECT 1 FROM attached_feedback a WHERE a.run_id = f.run_id) AS attached
FROM feedback f JOIN conversations c ON c.id = f.conversation_id WHERE c.agent_id = $1 AND c.user_id = $2 ORDER BY f.run_id;

-- name: CreateFeedback :exec
INSERT INTO feedback (run_id, conversation_id, rating, correction, updated_at) VALUES ($1, $2, $3, $4, now_us());

-- name: DeleteFeedback :one
DELETE FROM feedback WHERE run_id = $1 RETURNING rating;

-- name: AttachFeedback :exec
INSERT INTO attached_feedback (id, run_id, agent_id, version, rating, correction, author_name, message, answer, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, now_us());

-- name: AttachedFeedback :one
SELECT * FROM attached_feedback WHERE id = $1 AND agent_id = $2;

-- name: AttachedFeedbackOf :many
SELECT * FROM attached_feedback WHERE agent_id = @agent_id AND resolved = @resolved AND id < @before ORDER BY id DESC LIMIT @most;

-- name: ResolveFeedback :one
UPDATE attached_feedback SET resolved = $3 WHERE id = $1 AND agent_id = $2 RETURNING *;

-- name: DeleteAttachedFeedbackOf :exec
DELETE FROM attached_feedback WHERE agent_id = $1;

-- name: NamedEditors :many
-- The list of ids narrows the search. It leaves out those who have their level only as one of everyone.
SELECT l.user_id, agents.name AS agent_name FROM agent_levels l JOIN agents ON agents.id = l.agent_id
WHERE l.agent_id = @agent_id AND l.level >= @least_level AND l.user_id <> @author_id AND l.user_id IN (
    SELECT own.owner_id FROM agents own WHERE own.id = @agent_id
    UNION
    SELECT g.subject FROM grants g WHERE g.agent_id = @agent_id AND g.level >= @least_level
    UNION
    SELECT m.user_id FROM grants g JOIN memberships m ON m.group_id = g.subject WHERE g.agent_id = @agent_id AND g.level >= @least_level
)
ORDER BY l.user_id;
