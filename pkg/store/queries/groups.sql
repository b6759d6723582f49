-- name: CreateGroup :exec
INSERT INTO user_groups (id, name, name_key, sso_name) VALUES ($1, $2, $3, $4);

-- name: UpdateGroup :exec
UPDATE user_groups SET name = $2, name_key = $3, sso_name = $4 WHERE id = $1;

-- name: DeleteGroup :exec
DELETE FROM user_groups WHERE id = $1;

-- name: Group :one
SELECT sqlc.embed(user_groups), (SELECT count(*) FROM memberships WHERE group_id = user_groups.id) AS members FROM user_groups WHERE id = $1;

-- name: Groups :many
SELECT sqlc.embed(user_groups), (SELECT count(*) FROM memberships WHERE group_id = user_groups.id) AS members FROM user_groups
WHERE name_key > @after AND name_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
ORDER BY name_key LIMIT @most;

-- name: SearchGroups :many
-- A short name is part of many others, which must not crowd it out.
SELECT * FROM user_groups WHERE user_groups.id IN (
    SELECT g.id FROM user_groups g WHERE g.name_key LIKE CAST(@pattern AS TEXT) ESCAPE '!'
    ORDER BY g.name_key <> CAST(@exact_key AS TEXT), g.name_key LIMIT @most
) ORDER BY user_groups.name_key;

-- name: GroupByName :one
SELECT id FROM user_groups WHERE name_key = $1;

-- name: GroupBySSOName :one
SELECT id FROM user_groups WHERE sso_name = $1 AND sso_name <> '';

-- name: Members :many
SELECT sqlc.embed(users), from_sso FROM memberships JOIN users ON users.id = memberships.user_id
WHERE group_id = @group_id AND username_key > @after
ORDER BY username_key LIMIT @most;

-- name: MembershipsOf :many
SELECT group_id, from_sso, sso_name FROM memberships JOIN user_groups ON user_groups.id = group_id WHERE user_id = $1;

-- name: AddMember :exec
INSERT INTO memberships (user_id, group_id, from_sso) VALUES ($1, $2, $3)
ON CONFLICT (user_id, group_id) DO UPDATE SET from_sso = memberships.from_sso AND excluded.from_sso;

-- name: RemoveMember :execrows
DELETE FROM memberships WHERE user_id = $1 AND group_id = $2;

-- name: RemoveClaimedMembers :exec
DELETE FROM memberships WHERE group_id = $1 AND from_sso;
