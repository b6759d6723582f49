-- name: CountInTally :exec
INSERT INTO recent_tallies (id, agent_id, version, measure, skill, amount) VALUES ($1, $2, $3, $4, '', $5);

-- name: CountSkillInTally :exec
-- Only if that revision of the definition has the skill, so that the name of a personal one is never stored.
INSERT INTO recent_tallies (id, agent_id, version, measure, skill, amount)
SELECT CAST(@id AS TEXT), CAST(@agent_id AS TEXT), CAST(@version AS INTEGER), CAST(@measure AS TEXT), CAST(@folder AS TEXT), 1
WHERE EXISTS (
    SELECT 1 FROM file_versions f
    WHERE f.tree_id = CAST(@agent_id AS TEXT) AND f.path > CAST(@folder AS TEXT) || '/' AND f.path < CAST(@folder AS TEXT) || '0'
        AND lower(substr(f.path, length(CAST(@folder AS TEXT)) + 1)) = '/skill.md'
        AND f.added_in <= CAST(@revision AS BIGINT) AND (f.removed_in IS NULL OR f.removed_in > CAST(@revision AS BIGINT))
);

-- name: TakeRecentTallies :many
DELETE FROM recent_tallies WHERE id IN (SELECT recent.id FROM recent_tallies recent LIMIT @most) RETURNING *;

-- name: AddToTally :exec
-- An agent that has been purged has none.
INSERT INTO tallies (agent_id, version, measure, skill, amount)
SELECT agents.id, CAST(@version AS INTEGER), CAST(@measure AS TEXT), CAST(@skill AS TEXT), CAST(@amount AS DOUBLE PRECISION)
FROM agents WHERE agents.id = @agent_id AND agents.owner_id IS NOT NULL
ON CONFLICT (agent_id, version, measure, skill) DO UPDATE SET amount = tallies.amount + excluded.amount;

-- name: Tallies :many
SELECT version, measure, skill, CAST(sum(amount) AS DOUBLE PRECISION) AS amount FROM all_tallies
WHERE agent_id = @agent_id AND version >= @oldest AND version <= @newest
GROUP BY version, measure, skill ORDER BY sum(amount) DESC, skill;

-- name: DeleteTallies :exec
DELETE FROM tallies WHERE agent_id = $1;

-- name: DeleteRecentTallies :exec
DELETE FROM recent_tallies WHERE agent_id = $1;
