-- name: CreateProposal :exec
INSERT INTO proposals (id, agent_id, author_id, title, provenance, created_at) VALUES ($1, $2, $3, $4, $5, now_us());

-- name: Proposal :one
SELECT sqlc.embed(proposals), users.username FROM proposals JOIN users ON users.id = proposals.author_id WHERE proposals.id = $1;

-- name: Proposals :many
-- An empty author_id or state stands for any.
SELECT sqlc.embed(proposals), users.username FROM proposals JOIN users ON users.id = proposals.author_id
WHERE proposals.agent_id = @agent_id AND CAST(@author_id AS TEXT) IN ('', proposals.author_id)
    AND CAST(@state AS TEXT) IN ('', proposals.state) AND proposals.id <= @from_id
ORDER BY proposals.id DESC LIMIT @most;

-- name: AcceptedProposals :many
SELECT sqlc.embed(proposals), users.username, l.level AS author_level FROM proposals
JOIN users ON users.id = proposals.author_id
JOIN agent_levels l ON l.agent_id = proposals.agent_id AND l.user_id = proposals.author_id
WHERE proposals.agent_id = $1 AND proposals.state = 'accepted' ORDER BY proposals.closed_at, proposals.id;

-- name: ProposersOfRevisions :many
SELECT p.revision_id, users.username FROM proposals p JOIN users ON users.id = p.author_id
WHERE p.agent_id = @agent_id AND p.revision_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: ProposersOfVersions :many
SELECT p.version, users.username FROM proposals p JOIN users ON users.id = p.author_id
WHERE p.agent_id = @agent_id AND p.version >= @oldest AND p.version <= @newest ORDER BY p.closed_at, p.id;

-- name: ProposalsDeclinedBefore :many
SELECT * FROM proposals WHERE state = 'declined' AND closed_at < CAST(@before AS BIGINT);

-- name: EditProposal :exec
UPDATE proposals SET edition = $2, editor_id = $3 WHERE id = $1;

-- name: SetProposalTrial :execrows
UPDATE proposals SET trial_id = $2, tried_edition = $3, tried_revision = $4 WHERE id = $1 AND state = 'open';

-- name: CloseProposal :exec
UPDATE proposals SET state = $2, revision_id = $3, closed_at = now_us() WHERE id = $1;

-- name: SetProposalVersion :exec
UPDATE proposals SET version = $2 WHERE id = $1;

-- name: DeleteProposal :exec
DELETE FROM proposals WHERE id = $1;

-- name: SaveProposedItem :exec
INSERT INTO proposed_items (proposal_id, own_path, main_path, aside, kept_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (proposal_id, own_path) DO UPDATE SET main_path = excluded.main_path, aside = excluded.aside, kept_at = excluded.kept_at;

-- name: ProposedItems :many
SELECT * FROM proposed_items WHERE proposal_id = $1 ORDER BY own_path;

-- name: OpenProposedItems :many
SELECT i.proposal_id, i.own_path FROM proposed_items i JOIN proposals p ON p.id = i.proposal_id
WHERE p.author_id = $1 AND p.agent_id = $2 AND p.state = 'open';

-- name: AddProposalComment :exec
INSERT INTO proposal_comments (id, proposal_id, user_id, body, created_at) VALUES ($1, $2, $3, $4, now_us());

-- name: ProposalComments :many
SELECT c.id, c.body, c.created_at, users.username FROM proposal_comments c JOIN users ON users.id = c.user_id WHERE c.proposal_id = $1 ORDER BY c.id;

-- name: EraseProposalComments :exec
-- With an empty agent_id, all of the user's.
DELETE FROM proposal_comments
WHERE user_id = @user_id AND CAST(@agent_id AS TEXT) IN ('', (SELECT p.agent_id FROM proposals p WHERE p.id = proposal_comments.proposal_id));

-- name: UnshareTrial :exec
UPDATE trials SET shared = FALSE WHERE id = $1;

-- name: OriginsAt :many
SELECT DISTINCT origin FROM file_versions
WHERE tree_id = @tree_id AND origin <> '' AND added_in <= @revision AND (removed_in IS NULL OR removed_in > @revision);

-- name: EverUntrusted :one
-- Whether any contents that a file has had were written, under whatever name, after reading untrusted content.
SELECT EXISTS (
    SELECT 1 FROM file_versions f
    JOIN file_versions origin ON origin.blob_key = f.blob_key AND origin.tree_id = f.tree_id
    LEFT JOIN revisions r ON r.tree_id = origin.tree_id AND r.number = origin.added_in
    WHERE f.tree_id = @tree_id AND f.path = @path AND f.added_in <= @revision AND (origin.untrusted OR r.untrusted)
);

-- name: IsAside :one
SELECT EXISTS (
    SELECT 1 FROM proposed_items i JOIN proposals ON proposals.id = i.proposal_id WHERE author_id = $1 AND agent_id = $2 AND own_path = $3 AND aside
);
