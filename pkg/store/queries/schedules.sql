-- name: SaveSchedule :exec
INSERT INTO schedules (id, user_id, agent_id, name, prompt, cron, once_at, time_zone, token_id, channel_id, address, event_id, host, due_at, paused_for, failures, changed_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
ON CONFLICT (id) DO UPDATE SET name = $4, prompt = $5, cron = $6, once_at = $7, time_zone = $8, token_id = $9,
    channel_id = $10, address = $11, event_id = $12, host = $13, due_at = $14, paused_for = $15, failures = $16, changed_at = $17;

-- name: Schedule :one
SELECT * FROM schedules WHERE id = $1;

-- name: LockSchedule :one
UPDATE schedules SET failures = failures WHERE id = $1 RETURNING *;

-- name: LockScheduleOwner :one
-- Whatever names or counts a user's schedules takes turns. It returns who pays for them, unless they do.
UPDATE users SET disabled = disabled WHERE id = $1 RETURNING payer_id;

-- name: SchedulesOf :many
-- With an empty agent_id, all of the user's.
SELECT sqlc.embed(schedules), channels.name AS channel_name FROM schedules LEFT JOIN channels ON channels.id = schedules.channel_id
WHERE schedules.user_id = @user_id AND CAST(@agent_id AS TEXT) IN ('', schedules.agent_id) ORDER BY schedules.id;

-- name: CountSchedulesPaidBy :one
SELECT count(*) FROM schedules JOIN users ON users.id = schedules.user_id WHERE users.payer_id = $1 AND schedules.due_at IS NOT NULL;

-- name: DeleteSchedule :exec
DELETE FROM schedules WHERE id = $1;

-- name: DeleteRulesOfSchedule :exec
DELETE FROM rules WHERE schedule_id = $1;

-- name: EraseSchedules :execrows
DELETE FROM schedules WHERE user_id = $1 AND agent_id = $2;

-- name: DeleteFinishedSchedulesBefore :exec
DELETE FROM schedules WHERE due_at IS NULL AND paused_for = '' AND changed_at < @before;

-- name: ScheduleClock :one
SELECT CAST(now_us() AS BIGINT) AS now, EXISTS (SELECT 1 FROM schedules WHERE due_at <= now_us()) AS any_due;

-- name: DueSchedules :many
SELECT * FROM schedules WHERE due_at <= CAST(@now AS BIGINT) AND id > @after ORDER BY id LIMIT @most;

-- name: TokenIsLive :one
SELECT EXISTS (SELECT 1 FROM api_tokens WHERE id = $1 AND expires_at > now_us());

-- name: AskersChat :one
-- The chat of an event, while its sender is admitted there.
SELECT c.channel_id, c.address, channels.kind FROM channel_events e JOIN channel_chats c ON c.id = e.chat_id JOIN channels ON channels.id = e.channel_id
WHERE e.id = $1 AND EXISTS (SELECT 1 FROM admitted_events WHERE admitted_events.id = e.id)
    AND EXISTS (SELECT 1 FROM live_channels WHERE live_channels.id = e.channel_id);

-- name: GuestAskedBefore :one
SELECT EXISTS (SELECT 1 FROM channel_events WHERE id = @id AND link_id = '' AND created_at < @before);

-- name: ForgetRestoredMessage :exec
DELETE FROM restored_messages WHERE id = $1;

-- name: ScheduleIsRunning :one
SELECT EXISTS (SELECT 1 FROM runs WHERE schedule_id = $1 AND schedule_id <> '' AND ended_at IS NULL AND unattended = $2);

-- name: CreateFiring :exec
INSERT INTO firings (id, schedule_id, due_at, manual, skipped, conversation_id, run_id) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: TrimFirings :exec
-- One whose run is still going stays, however many times have been skipped behind it.
DELETE FROM firings WHERE firings.schedule_id = @schedule_id
    AND firings.id NOT IN (SELECT kept.id FROM firings kept WHERE kept.schedule_id = @schedule_id ORDER BY kept.id DESC LIMIT @most)
    AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.id = firings.run_id AND runs.ended_at IS NULL);

-- name: Firings :many
SELECT sqlc.embed(firings), runs.status, runs.failure_reason
FROM firings LEFT JOIN runs ON runs.id = firings.run_id WHERE firings.schedule_id = $1 ORDER BY firings.id DESC;

-- name: CountDeniedCall :one
UPDATE firings SET denied_calls = denied_calls + 1 WHERE schedule_id = $1 AND conversation_id = $2 RETURNING denied_calls;

-- name: SkipLearning :exec
-- It leaves a conversation that a person has written in.
UPDATE conversations SET learned_seq = last_seq
WHERE conversations.id = $1 AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.conversation_id = $1 AND runs.schedule_id = '');
