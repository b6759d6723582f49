-- name: RecordUsage :exec
-- Prices are as in model_terms. Tokens that a cache read or wrote are part of the input.
INSERT INTO model_usage (run_id, seq, day, user_id, agent_id, model_id, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, version, completes)
VALUES (
    @run_id, @seq, @day, COALESCE((SELECT payer_id FROM users WHERE users.id = CAST(@user_id AS TEXT)), CAST(@user_id AS TEXT)), @agent_id, CAST(@model_id AS TEXT),
    CAST(@input_tokens AS BIGINT), CAST(@cache_read_tokens AS BIGINT), CAST(@cache_write_tokens AS BIGINT), CAST(@output_tokens AS BIGINT),
    COALESCE((
        SELECT (
            CAST(@uncached_tokens AS BIGINT) * input_price
            + CAST(@cache_read_tokens AS BIGINT) * COALESCE(NULLIF(cache_read_price, 0), input_price)
            + CAST(@cache_write_tokens AS BIGINT) * COALESCE(NULLIF(cache_write_price, 0), input_price)
            + CAST(@output_tokens AS BIGINT) * output_price
        ) / 1000000
        FROM model_terms WHERE model_terms.model_id = CAST(@model_id AS TEXT)
    ), 0),
    @version, @completes
);

-- name: RunUsage :one
SELECT CAST(COALESCE(sum(input_tokens), 0) AS BIGINT) AS input_tokens,
    CAST(COALESCE(sum(cache_read_tokens), 0) AS BIGINT) AS cache_read_tokens,
    CAST(COALESCE(sum(cache_write_tokens), 0) AS BIGINT) AS cache_write_tokens,
    CAST(COALESCE(sum(output_tokens), 0) AS BIGINT) AS output_tokens
FROM model_usage WHERE run_id IN (SELECT runs.id FROM runs WHERE runs.id = $1 OR (runs.top_run_id = $1 AND runs.top_run_id <> ''));

-- name: TakeUsageToRollUp :many
UPDATE model_usage SET rolled_up = TRUE
WHERE NOT rolled_up AND (run_id, seq) IN (SELECT recent.run_id, recent.seq FROM model_usage recent WHERE NOT recent.rolled_up LIMIT @most)
RETURNING *;

-- name: AddDailyUsage :exec
INSERT INTO daily_usage (day, user_id, agent_id, model_id, calls, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (day, user_id, agent_id, model_id) DO UPDATE SET
    calls = daily_usage.calls + excluded.calls,
    input_tokens = daily_usage.input_tokens + excluded.input_tokens,
    cache_read_tokens = daily_usage.cache_read_tokens + excluded.cache_read_tokens,
    cache_write_tokens = daily_usage.cache_write_tokens + excluded.cache_write_tokens,
    output_tokens = daily_usage.output_tokens + excluded.output_tokens,
    cost = daily_usage.cost + excluded.cost;

-- name: UsageReport :many
WITH chosen AS (
    SELECT CAST(CASE CAST(@dimension AS TEXT) WHEN 'user' THEN user_id WHEN 'agent' THEN agent_id WHEN 'model' THEN model_id ELSE '' END AS TEXT) AS subject,
        CAST(CASE CAST(@dimension AS TEXT) WHEN 'day' THEN day ELSE 0 END AS BIGINT) AS on_day,
        calls, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost
    FROM all_usage
    WHERE day >= @from_day AND day <= @until_day
        AND CAST(@user_id AS TEXT) IN ('', user_id) AND CAST(@agent_id AS TEXT) IN ('', agent_id) AND CAST(@model_id AS TEXT) IN ('', model_id)
)
SELECT subject, on_day,
    CAST(COALESCE((SELECT username FROM users WHERE users.id = subject), (SELECT name FROM agents WHERE agents.id = subject), '') AS TEXT) AS name,
    CAST(sum(calls) AS BIGINT) AS calls,
    CAST(sum(input_tokens) AS BIGINT) AS input_tokens,
    CAST(sum(cache_read_tokens) AS BIGINT) AS cache_read_tokens,
    CAST(sum(cache_write_tokens) AS BIGINT) AS cache_write_tokens,
    CAST(sum(output_tokens) AS BIGINT) AS output_tokens,
    CAST(sum(cost) AS DOUBLE PRECISION) AS cost
FROM chosen GROUP BY subject, on_day
ORDER BY on_day, sum(cost) DESC, sum(input_tokens + output_tokens) DESC, subject;

-- name: SpentByUser :one
SELECT CAST(COALESCE(sum(cost), 0) AS DOUBLE PRECISION) AS cost, CAST(COALESCE(sum(input_tokens + output_tokens), 0) AS BIGINT) AS tokens
FROM all_usage WHERE day >= @from_day AND user_id = @subject;

-- name: SpentByGroup :one
SELECT CAST(COALESCE(sum(cost), 0) AS DOUBLE PRECISION) AS cost, CAST(COALESCE(sum(input_tokens + output_tokens), 0) AS BIGINT) AS tokens
FROM all_usage WHERE day >= @from_day AND user_id IN (SELECT m.user_id FROM memberships m WHERE m.group_id = @subject);

-- name: SpentByAgent :one
SELECT CAST(COALESCE(sum(cost), 0) AS DOUBLE PRECISION) AS cost, CAST(COALESCE(sum(input_tokens + output_tokens), 0) AS BIGINT) AS tokens
FROM all_usage WHERE day >= @from_day AND agent_id = @subject;
