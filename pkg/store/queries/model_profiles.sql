-- name: ModelProfiles :many
SELECT * FROM model_profiles ORDER BY id;

-- name: SaveModelProfile :exec
INSERT INTO model_profiles (id, name, provider, model, base_url, sealed_key, context_window, max_output_tokens, fallback_id, max_runs)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (id) DO UPDATE SET
    name = $2, provider = $3, model = $4, base_url = $5, sealed_key = $6,
    context_window = $7, max_output_tokens = $8, fallback_id = $9, max_runs = $10;

-- name: DeleteModelProfile :exec
DELETE FROM model_profiles WHERE id = $1;
