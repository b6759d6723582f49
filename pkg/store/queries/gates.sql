-- name: Gate :one
SELECT sqlc.embed(model_gates), now_us() AS now FROM model_gates WHERE model_id = $1;

-- name: LockGate :one
INSERT INTO model_gates (model_id, max_runs) VALUES ($1, $2)
ON CONFLICT (model_id) DO UPDATE SET max_runs = excluded.max_runs
RETURNING failures, closed_until, why, now_us() AS now;

-- name: IsBeingProbed :one
SELECT EXISTS (
    SELECT 1 FROM model_gates JOIN runs ON runs.id = probe_id
    WHERE model_gates.model_id = $1 AND gate_id = $1 AND runner_id IS NOT NULL AND runs.id <> $2
);

-- name: SetProbe :exec
UPDATE model_gates SET probe_id = $2 WHERE model_id = $1;

-- name: SetBreaker :exec
UPDATE model_gates SET failures = $2, closed_until = $3, why = $4, probe_id = '' WHERE model_id = $1;

-- name: DeleteGate :exec
DELETE FROM model_gates WHERE model_id = $1;

-- name: CountOthersInGate :one
SELECT count(*) FROM runs WHERE gate_id = $1 AND runner_id IS NOT NULL AND id <> $2;

-- name: EnterGate :execrows
UPDATE runs SET gate_id = $3 WHERE id = $1 AND epoch = $2 AND runner_id IS NOT NULL;
