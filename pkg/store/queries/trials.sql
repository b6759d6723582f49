-- name: CreateTrial :execrows
INSERT INTO trials (id, agent_id, user_id, purpose, idempotency_key, shared, baseline_revision, candidate_revision, request, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, now_us())
ON CONFLICT (user_id, agent_id, purpose, idempotency_key) DO NOTHING;

-- name: TrialByKey :one
SELECT id FROM trials WHERE user_id = $1 AND agent_id = $2 AND purpose = $3 AND idempotency_key = $4;

-- name: CountOpenTrials :one
SELECT count(*) FROM trials WHERE user_id = $1 AND agent_id = $2 AND ended_at IS NULL;

-- name: OpenTrialOfSides :one
SELECT id FROM trials WHERE user_id = $1 AND agent_id = $2 AND purpose = '' AND sides_digest = $3 AND ended_at IS NULL ORDER BY id DESC LIMIT 1;

-- name: Trial :one
SELECT * FROM trials WHERE id = $1;

-- name: TrialAccess :one
SELECT agent_id, user_id, shared, baseline_revision, candidate_revision FROM trials WHERE id = $1;

-- name: TrialHasEnded :one
SELECT CAST(ended_at IS NOT NULL AS BOOLEAN) FROM trials WHERE id = $1;

-- name: LockOpenTrial :one
UPDATE trials SET shared = shared WHERE id = $1 AND ended_at IS NULL RETURNING *;

-- name: OpenTrials :many
SELECT id, CAST(status <> 'running' AS BOOLEAN) AS stopped, CAST(plan IS NOT NULL AS BOOLEAN) AS planned,
    CAST(created_at < now_us() - CAST(@patience_us AS BIGINT) AS BOOLEAN) AS overdue,
    EXISTS (SELECT 1 FROM attempts WHERE attempts.trial_id = trials.id AND attempts.verdict = 'pending') AS busy
FROM trials WHERE ended_at IS NULL ORDER BY id;

-- name: SetTrialPlan :exec
UPDATE trials SET plan = $2, sides_digest = $3 WHERE id = $1;

-- name: StopTrial :exec
UPDATE trials SET status = $2, problem = $3 WHERE id = $1 AND status = 'running';

-- name: EndTrial :one
UPDATE trials SET ended_at = now_us(), status = CASE WHEN status = 'running' THEN 'completed' ELSE status END
WHERE id = $1 AND ended_at IS NULL RETURNING *;

-- name: PruneTrials :exec
-- A lesson that is held keeps the results that its reviewer needs.
DELETE FROM trials WHERE trials.user_id = @user_id AND trials.agent_id = @agent_id AND trials.purpose = @purpose AND trials.ended_at IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM lessons WHERE lessons.trial_id = trials.id AND lessons.state IN ('waiting', 'testing'))
    AND trials.id NOT IN (
        SELECT latest.id FROM trials latest WHERE latest.user_id = @user_id AND latest.agent_id = @agent_id AND latest.purpose = @purpose
        ORDER BY latest.id DESC LIMIT @most
    );

-- name: TrialsOf :many
SELECT id FROM trials WHERE user_id = $1 AND agent_id = $2 ORDER BY id;

-- name: EraseTrials :many
-- With an empty user_id, all of the agent's.
DELETE FROM trials WHERE agent_id = @agent_id AND CAST(@user_id AS TEXT) IN ('', user_id) RETURNING id;

-- name: DeleteTrialsBefore :execrows
DELETE FROM trials WHERE trials.id IN (SELECT old.id FROM trials old WHERE old.ended_at < CAST(@before AS BIGINT) LIMIT @most);

-- name: CachedAttempt :one
SELECT id, verdict, result, made_at FROM attempts
WHERE cache_key = @cache_key AND verdict IN ('passed', 'failed') AND made_at > now_us() - CAST(@lifetime_us AS BIGINT)
ORDER BY made_at DESC LIMIT 1;

-- name: CreateAttempt :exec
INSERT INTO attempts (id, trial_id, check_path, side, revision, cache_key, verdict, cached, result, made_at, steps)
VALUES (@id, @trial_id, @check_path, @side, @revision, @cache_key, @verdict, @cached, @result, @made_at, (SELECT source.steps FROM attempts source WHERE source.id = CAST(@source_id AS TEXT)));

-- name: Attempts :many
SELECT id, check_path, side, verdict, cached, result FROM attempts WHERE trial_id = $1 ORDER BY id;

-- name: AttemptKeys :many
SELECT side, cache_key FROM attempts WHERE trial_id = $1;

-- name: AttemptSteps :one
SELECT steps FROM attempts WHERE id = $1;

-- name: PendingAttempt :one
SELECT attempts.check_path, attempts.side, attempts.cache_key, attempts.run_id, sqlc.embed(trials)
FROM attempts JOIN trials ON trials.id = attempts.trial_id WHERE attempts.id = $1 AND attempts.verdict = 'pending';

-- name: NextAttempt :one
-- Attempts take up to a share of the runners' room. Users take turns, and so do their trials.
-- One whose twin has started is left to get the same result.
WITH under_way AS (
    SELECT trials.user_id, attempts.trial_id, attempts.cache_key
    FROM attempts JOIN trials ON trials.id = attempts.trial_id WHERE attempts.verdict = 'pending' AND attempts.started
), waiting AS (
    SELECT a.id, a.trial_id,
        (SELECT count(*) FROM under_way u WHERE u.user_id = t.user_id) AS of_user,
        (SELECT count(*) FROM under_way u WHERE u.trial_id = a.trial_id) AS of_trial
    FROM attempts a JOIN trials t ON t.id = a.trial_id
    WHERE a.verdict = 'pending' AND NOT a.started
        AND NOT EXISTS (SELECT 1 FROM under_way u WHERE u.trial_id = a.trial_id AND u.cache_key = a.cache_key)
)
SELECT waiting.id, waiting.trial_id FROM waiting
WHERE of_user < CAST(@per_user AS INTEGER)
    AND CAST(@share AS INTEGER) * (SELECT count(*) FROM under_way) < (SELECT COALESCE(sum(max_runs), 0) FROM runners)
ORDER BY of_user, of_trial, waiting.id LIMIT 1;

-- name: StartAttempt :execrows
UPDATE attempts SET started = TRUE WHERE id = $1 AND verdict = 'pending' AND NOT started;

-- name: CreateAttemptUser :exec
INSERT INTO users (id, username, username_key, display_name, search_key, password_hash, admin, service, payer_id, created_at)
SELECT CAST(@id AS TEXT), 'a check', 'attempt ' || CAST(@id AS TEXT), '', '', '', FALSE, TRUE, COALESCE(starter.payer_id, starter.id), now_us()
FROM trials JOIN users starter ON starter.id = trials.user_id WHERE trials.id = @trial_id;

-- name: DueAttempts :many
-- Those that are to be given their run, or whose runs have ended, unless another runner is at it.
SELECT id, holder FROM attempts
WHERE verdict = 'pending' AND started
    AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.user_id = attempts.id AND runs.ended_at IS NULL)
    AND NOT EXISTS (SELECT 1 FROM runners WHERE runners.id = attempts.holder AND runners.id <> CAST(@runner_id AS TEXT))
ORDER BY id;

-- name: ClaimAttempt :one
UPDATE attempts SET holder = @runner_id, claims = claims + 1
WHERE attempts.id = @id AND holder = @last_holder AND verdict = 'pending'
    AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.user_id = @id AND runs.ended_at IS NULL)
RETURNING claims;

-- name: SetAttemptRun :execrows
UPDATE attempts SET run_id = $2, holder = '', claims = 0 WHERE id = $1 AND run_id = '' AND verdict = 'pending';

-- name: SettleAttempt :exec
-- Its twin, which the other side has if both are alike, gets the same result.
UPDATE attempts SET verdict = @verdict, result = @result, steps = @steps, made_at = now_us(), cached = (id <> @id)
WHERE trial_id = @trial_id AND verdict = 'pending' AND (id = @id OR (cache_key = @cache_key AND NOT started));

-- name: GiveUpWaitingAttempts :exec
UPDATE attempts SET verdict = 'undecided', result = $2 WHERE trial_id = $1 AND verdict = 'pending' AND NOT started;

-- name: DisableAttemptUsers :exec
UPDATE users SET disabled = TRUE WHERE users.id IN (SELECT attempts.id FROM attempts WHERE trial_id = $1 AND verdict = 'pending');

-- name: OpenRunsOfTrial :many
SELECT runs.id, runs.conversation_id FROM attempts JOIN runs ON runs.user_id = attempts.id WHERE attempts.trial_id = $1 AND runs.ended_at IS NULL;

-- name: ConversationsOfAttempt :many
SELECT id, subagent FROM conversations WHERE agent_id = $1 AND user_id = $2 ORDER BY created_at, id;

-- name: AttemptUsage :one
-- The judge's calls are counted under the attempt's own id.
SELECT CAST(COALESCE(sum(cost), 0) AS DOUBLE PRECISION) AS cost, CAST(COALESCE(sum(input_tokens + output_tokens), 0) AS BIGINT) AS tokens
FROM model_usage WHERE run_id IN (
    SELECT runs.id FROM runs WHERE runs.user_id = CAST(@id AS TEXT) AND runs.ended_at IS NOT NULL
    UNION ALL SELECT attempts.id FROM attempts WHERE attempts.id = CAST(@id AS TEXT)
);
