-- Fills an installation: :users users in groups of 100, an agent for every tenth, shared with a
-- group, and ten workspaces for each user, with a file and a finished conversation in each.
SET session_replication_role = replica; -- Foreign keys hold by construction.
SET synchronous_commit = off;

CREATE FUNCTION pg_temp.id(kind INTEGER, n BIGINT) RETURNS TEXT LANGUAGE sql IMMUTABLE
AS $$ SELECT '0000000' || CAST(kind AS TEXT) || '-0000-7000-8000-' || lpad(CAST(n AS TEXT), 12, '0') $$;

INSERT INTO users (id, username, username_key, display_name, search_key, password_hash, admin, service, created_at)
SELECT pg_temp.id(1, n), 'member' || n, 'member' || n, '', 'member' || n, '', FALSE, FALSE, now_us() FROM generate_series(0, :users - 1) n;
INSERT INTO logins SELECT pg_temp.id(2, n), pg_temp.id(1, n), 0, now_us(), now_us() + 86400e6 FROM generate_series(0, :users - 1) n;
INSERT INTO user_groups SELECT pg_temp.id(3, n), 'group' || n, 'group' || n, '' FROM generate_series(0, :users / 100) n;
INSERT INTO memberships SELECT pg_temp.id(1, n), pg_temp.id(3, n / 100), FALSE FROM generate_series(0, :users - 1) n;

CREATE TEMPORARY VIEW crowd_agents AS
SELECT n, pg_temp.id(4, n) AS id, pg_temp.id(1, n * 10) AS owner_id, pg_temp.id(3, n / 10) AS group_id FROM generate_series(0, :users / 10 - 1) n;
INSERT INTO agents (id, owner_id, name, description, name_key, description_key, published_version, created_at)
SELECT id, owner_id, 'Agent ' || n, '', 'agent ' || n, '', 1, now_us() FROM crowd_agents;
INSERT INTO versions SELECT id, 1, 0, '', owner_id, 0, now_us() FROM crowd_agents;
INSERT INTO grants (id, agent_id, subject, group_id, level) SELECT id, id, group_id, group_id, 2 FROM crowd_agents;

CREATE TEMPORARY TABLE workspaces AS
SELECT id, agent_id, user_id, agent_id || '/' || user_id AS tree_id, now_us() AS at, now_us() / 86400000000 AS day FROM (
    SELECT pg_temp.id(5, u * 10 + k) AS id, pg_temp.id(4, u / 100 * 10 + k) AS agent_id, pg_temp.id(1, u) AS user_id
    FROM generate_series(0, :users - 1) u, generate_series(0, 9) k WHERE u / 100 * 10 + k < :users / 10
) pairs ORDER BY tree_id;

INSERT INTO trees (id, agent_id, user_id, sole_author, bytes, written_bytes, head, changed_at)
SELECT tree_id, agent_id, user_id, user_id, 1024, 1024, 1, at FROM workspaces;
INSERT INTO revisions (id, tree_id, number, actor_id, run_id, reason, path_count, twin_id, created_at)
SELECT id, tree_id, 1, user_id, id, 'write_file', 1, '', at FROM workspaces;
INSERT INTO file_versions (tree_id, path, added_in, version, size, blob_key, modified_at, executable)
SELECT tree_id, 'note.md', 1, md5(id), 1024, 'users/' || id, at, FALSE FROM workspaces;
INSERT INTO learning (agent_id, user_id) SELECT agent_id, user_id FROM workspaces;
INSERT INTO conversations (id, root_id, agent_id, user_id, title, permission_mode, temporary, last_seq, learned_seq, created_at, updated_at)
SELECT id, id, agent_id, user_id, 'Hello', '', FALSE, 2, 2, at, at FROM workspaces;
INSERT INTO runs (id, conversation_id, message_seq, agent_id, user_id, level, token_id, address, model_id, idempotency_key, request_digest, status, created_at, ended_at)
SELECT id, id, 1, agent_id, user_id, 2, '', '', '', '', '', 'completed', at, at FROM workspaces;
INSERT INTO events (conversation_id, seq, run_id, created_at, body) SELECT id, seq, id, at, CAST(body AS BYTEA)
FROM workspaces, (VALUES (1, '{"userMessage":{"text":"Hello"}}'), (2, '{"runEnded":{"status":"completed"}}')) journal (seq, body);
INSERT INTO model_usage (run_id, seq, day, user_id, agent_id, model_id, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, rolled_up)
SELECT id, 2, day, user_id, agent_id, 'model', 2000, 0, 0, 100, 0, TRUE FROM workspaces;
INSERT INTO daily_usage SELECT day, user_id, agent_id, 'model', 1, 2000, 0, 0, 100, 0 FROM workspaces;
INSERT INTO audit_entries SELECT id, at, user_id, '', '', 'tool.allow', agent_id, '', '{}' FROM workspaces;
