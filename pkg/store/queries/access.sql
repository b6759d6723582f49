-- name: AgentAccess :one
SELECT owner_id, published_revision, EXISTS (SELECT 1 FROM grants g WHERE g.agent_id = l.agent_id AND g.level = 4) AS has_editors, l.level
FROM agent_levels l JOIN agents ON agents.id = l.agent_id
WHERE l.agent_id = $1 AND l.user_id = $2;

-- name: KeepsWorkspace :one
SELECT EXISTS (
    SELECT 1 FROM conversations c WHERE c.agent_id = @agent_id AND c.user_id = @user_id
    UNION ALL SELECT 1 FROM trials r WHERE r.agent_id = @agent_id AND r.user_id = @user_id
    UNION ALL SELECT 1 FROM schedules s WHERE s.agent_id = @agent_id AND s.user_id = @user_id
    UNION ALL SELECT 1 FROM trees t WHERE t.agent_id = @agent_id AND t.user_id = @user_id
);

-- name: ConversationAccess :one
SELECT c.agent_id, agents.owner_id, agents.published_revision, l.level
FROM conversations c
JOIN agents ON agents.id = c.agent_id
JOIN agent_levels l ON l.agent_id = c.agent_id AND l.user_id = c.user_id
WHERE c.id = $1 AND c.user_id = $2;

-- name: RunConversation :one
SELECT conversation_id FROM runs WHERE id = $1;

-- name: Subject :one
SELECT * FROM subjects WHERE id = $1;
