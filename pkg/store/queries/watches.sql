-- name: WatchedConversations :many
SELECT c.id, c.last_seq, l.level
FROM conversations c JOIN agent_levels l ON l.agent_id = c.agent_id AND l.user_id = c.user_id
WHERE c.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: StandingCredentials :many
SELECT logins.id FROM logins WHERE logins.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND ends_at > now_us()
UNION ALL
SELECT api_tokens.id FROM api_tokens WHERE api_tokens.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND expires_at > now_us();
