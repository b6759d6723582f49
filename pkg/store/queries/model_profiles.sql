-- name: ModelProfiles :many
SELECT * FROM model_profiles ORDER BY id;

-- name: SaveModelProfile :exec
INSERT INTO model_profiles (id, name, provider, model, base_url, has_key, context_window, max_output_tokens, fallback_id, max_runs, embeds)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (id) DO UPDATE SET
    name = $2, provider = $3, model = $4, base_url = $5, has_key = $6,
    context_window = $7, max_output_tokens = $8, fallback_id = $9, max_runs = $10;

-- name: SetVisionModel :exec
UPDATE installation SET vision_model_id = $1;

-- name: UnsetVisionModel :exec
UPDATE installation SET vision_model_id = '' WHERE vision_model_id = $1;

-- name: DeleteModelProfile :exec
DELETE FROM model_profiles WHERE id = $1;

-- name: AllModelTerms :many
SELECT sqlc.embed(model_terms), model_groups.group_id
FROM model_terms LEFT JOIN model_groups ON model_groups.model_id = model_terms.model_id
ORDER BY model_groups.group_id;

-- name: GroupsForModels :many
-- An attempt at a check may use the models of whoever started its trial.
SELECT group_id FROM memberships m WHERE m.user_id = COALESCE(
    (SELECT trials.user_id FROM attempts JOIN trials ON trials.id = attempts.trial_id WHERE attempts.id = CAST(@user_id AS TEXT)), CAST(@user_id AS TEXT)
);

-- name: CreateModelTerms :exec
INSERT INTO model_terms (model_id, input_price, output_price, cache_read_price, cache_write_price, restricted) VALUES ($1, $2, $3, $4, $5, $6);

-- name: AddModelGroup :exec
INSERT INTO model_groups (model_id, group_id) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: DeleteModelTerms :exec
DELETE FROM model_terms WHERE model_id = $1;
