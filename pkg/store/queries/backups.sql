-- name: RenewBackup :exec
INSERT INTO backups (id, lease_ends_at) VALUES (@id, now_us() + CAST(@lease_us AS BIGINT))
ON CONFLICT (id) DO UPDATE SET lease_ends_at = excluded.lease_ends_at;

-- name: EndBackup :exec
DELETE FROM backups WHERE id = $1 OR lease_ends_at < now_us();

-- name: BackupIsUnderWay :one
SELECT EXISTS (SELECT 1 FROM backups WHERE lease_ends_at > now_us());

-- name: Identity :one
-- Every version of the schema has these, so they can be read without migrating.
SELECT name, key_fingerprint, oldest_generation FROM installation;

-- name: RenameInstallation :exec
UPDATE installation SET name = $1;

-- name: SetRestoring :exec
UPDATE installation SET restoring = $1;

-- name: RestoreOpenRuns :execrows
UPDATE runs SET
    restored_seq = (SELECT last_seq FROM conversations WHERE conversations.id = runs.conversation_id),
    ready_at = CASE WHEN runner_id IS NULL THEN ready_at ELSE now_us() END, runner_id = NULL, waiting_since = NULL
WHERE ended_at IS NULL;

-- name: RestoreOpenMessages :exec
INSERT INTO restored_messages (id)
SELECT id FROM channel_events WHERE body IS NOT NULL
UNION SELECT id FROM channel_letters WHERE body IS NOT NULL
UNION SELECT event_id FROM runs WHERE ended_at IS NULL AND event_id <> ''
ON CONFLICT DO NOTHING;

-- name: InheritRestore :exec
UPDATE runs SET restored_seq = 0 WHERE id = $1;

-- name: CountLiveRunners :one
SELECT count(*) FROM runners WHERE lease_ends_at > now_us();
