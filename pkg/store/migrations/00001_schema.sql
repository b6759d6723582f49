-- +goose Up

CREATE TABLE installation (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- The oldest store.Generation that may use this schema.
    oldest_generation INTEGER NOT NULL,
    -- Of the secret key that the data was written with. Empty until first start.
    key_fingerprint TEXT NOT NULL DEFAULT '',
    has_admin BOOLEAN NOT NULL DEFAULT FALSE,
    default_model_id TEXT NOT NULL DEFAULT '',
    -- What its blob store is marked with. Empty until first start.
    name TEXT NOT NULL DEFAULT '',
    -- A restore has begun, and has not committed its rows.
    restoring BOOLEAN NOT NULL DEFAULT FALSE,
    -- Retention. Zero keeps for ever.
    conversation_days INTEGER NOT NULL DEFAULT 0,
    history_days INTEGER NOT NULL DEFAULT 0,
    audit_days INTEGER NOT NULL DEFAULT 0,
    currency TEXT NOT NULL DEFAULT 'USD',
    sandbox_scope TEXT NOT NULL DEFAULT 'workspace',
    -- Whether MCP servers outside the catalogue are forbidden.
    catalogue_only BOOLEAN NOT NULL DEFAULT FALSE,
    -- The profile that reads scans and pictures. Empty means none.
    vision_model_id TEXT NOT NULL DEFAULT '',
    -- Where sandboxes install packages from. Empty leaves each tool its own default.
    pip_mirror TEXT NOT NULL DEFAULT '',
    npm_mirror TEXT NOT NULL DEFAULT '',
    -- It is the same for as long as the store.Setup is. It is a time, so that a restored database does not repeat another's.
    setup_stamp BIGINT NOT NULL DEFAULT 0
);
INSERT INTO installation (id, oldest_generation) VALUES (1, 1);

-- Upkeep that one runner does for all.
CREATE TABLE chores (
    name TEXT PRIMARY KEY,
    due_at BIGINT NOT NULL
);

CREATE TABLE users (
    id bytewise_text PRIMARY KEY,
    username TEXT NOT NULL,
    -- The username in the form that names are compared in.
    username_key bytewise_text NOT NULL UNIQUE,
    display_name TEXT NOT NULL,
    -- Both names, folded for searching.
    search_key TEXT NOT NULL,
    -- Empty when there is no password.
    password_hash TEXT NOT NULL,
    -- Both are empty unless the account is linked to single sign-on.
    sso_issuer TEXT NOT NULL DEFAULT '',
    sso_subject TEXT NOT NULL DEFAULT '',
    admin BOOLEAN NOT NULL,
    service BOOLEAN NOT NULL,
    disabled BOOLEAN NOT NULL DEFAULT FALSE,
    -- The latest password reset, or zero, and the name of the admin who made it.
    reset_at BIGINT NOT NULL DEFAULT 0,
    reset_by TEXT NOT NULL DEFAULT '',
    -- Both are null for an account. A channel's principal has the user who pays for it, and the one agent that it may run.
    -- An attempt's has only the payer, so that it can run nothing once its trial is erased.
    payer_id bytewise_text,
    only_agent_id bytewise_text,
    created_at BIGINT NOT NULL
);
CREATE INDEX users_by_payer ON users (payer_id) WHERE payer_id IS NOT NULL;
CREATE UNIQUE INDEX users_by_identity ON users (sso_issuer, sso_subject) WHERE sso_subject <> '';

-- One sign-in on one device. Its refresh token names the rotation, so no token is stored.
CREATE TABLE logins (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    rotation BIGINT NOT NULL,
    rotated_at BIGINT NOT NULL,
    -- When it ends however often it is refreshed.
    ends_at BIGINT NOT NULL
);
CREATE INDEX logins_by_user ON logins (user_id);

-- Wrong passwords in the current window, for a name, a device or an address.
CREATE TABLE login_failures (
    bucket TEXT PRIMARY KEY,
    failures INTEGER NOT NULL,
    window_ends_at BIGINT NOT NULL
);

-- A user's invitation or reset link.
CREATE TABLE links (
    user_id bytewise_text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    token_hash TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE api_tokens (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    used_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX api_tokens_by_user ON api_tokens (user_id);

CREATE TABLE user_groups (
    id bytewise_text PRIMARY KEY,
    name TEXT NOT NULL,
    name_key bytewise_text NOT NULL UNIQUE,
    -- The value of the groups claim that makes a member, or empty.
    sso_name TEXT NOT NULL
);
CREATE UNIQUE INDEX groups_by_sso_name ON user_groups (sso_name) WHERE sso_name <> '';

CREATE TABLE memberships (
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    group_id bytewise_text NOT NULL REFERENCES user_groups ON DELETE CASCADE,
    -- It came from a claim, and goes when the claim does.
    from_sso BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, group_id)
);
CREATE INDEX memberships_by_group ON memberships (group_id, user_id);

CREATE TABLE secrets (
    id bytewise_text PRIMARY KEY,
    -- "organisation", or "user/", "agent/" or "model/" and an id.
    scope bytewise_text NOT NULL,
    name bytewise_text NOT NULL,
    host bytewise_text NOT NULL,
    -- It opens only with the three columns above as they are.
    sealed BYTEA NOT NULL,
    -- How the sandbox's proxy adds it to requests. Empty keeps it from commands.
    send_as TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    UNIQUE (scope, name, host)
);

CREATE TABLE model_profiles (
    id bytewise_text PRIMARY KEY,
    name TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    base_url TEXT NOT NULL,
    has_key BOOLEAN NOT NULL,
    context_window INTEGER NOT NULL,
    max_output_tokens INTEGER NOT NULL,
    max_runs INTEGER NOT NULL,
    -- No foreign key: it may name the profile that comes from --model.
    fallback_id TEXT NOT NULL,
    -- An embedding model is a profile that never chats.
    embeds BOOLEAN NOT NULL DEFAULT FALSE
);

-- Apart from the profiles, since the one from --model has terms too.
CREATE TABLE model_terms (
    model_id TEXT PRIMARY KEY,
    -- For a million tokens. A cache price of zero means the input price.
    input_price DOUBLE PRECISION NOT NULL,
    output_price DOUBLE PRECISION NOT NULL,
    cache_read_price DOUBLE PRECISION NOT NULL,
    cache_write_price DOUBLE PRECISION NOT NULL,
    -- It stays set when the last of its groups is deleted.
    restricted BOOLEAN NOT NULL
);

CREATE TABLE model_groups (
    model_id TEXT NOT NULL REFERENCES model_terms ON DELETE CASCADE,
    group_id bytewise_text NOT NULL REFERENCES user_groups ON DELETE CASCADE,
    PRIMARY KEY (model_id, group_id)
);

-- What limits the runs that use a model, for all runners together. A model that
-- has no limit and has never been down has no row. Lock it before a run.
CREATE TABLE model_gates (
    model_id TEXT PRIMARY KEY,
    -- Zero is no limit. The runs that enter bring it from the profile.
    max_runs INTEGER NOT NULL,
    -- While this is not zero the breaker is open: no run enters before
    -- closed_until, and after that one at a time.
    failures INTEGER NOT NULL DEFAULT 0,
    closed_until BIGINT NOT NULL DEFAULT 0,
    why TEXT NOT NULL DEFAULT '',
    -- The run that was last let in to try, which counts while it is held.
    probe_id TEXT NOT NULL DEFAULT ''
);

-- Whatever changes an agent, its grants or its versions locks its definition's tree first.
CREATE TABLE agents (
    id bytewise_text PRIMARY KEY,
    -- Null once it has been purged. The row stays while anyone has a workspace with it.
    owner_id bytewise_text REFERENCES users,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    -- Those two, folded for searching.
    name_key TEXT NOT NULL,
    description_key TEXT NOT NULL,
    -- The latest row of versions, or zeros.
    published_version INTEGER NOT NULL DEFAULT 0,
    published_revision BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    deleted_at BIGINT,
    -- The user whose workspace goes when it is purged, or empty.
    deleted_by TEXT NOT NULL DEFAULT ''
);
CREATE INDEX agents_by_owner ON agents (owner_id, id);
CREATE INDEX deleted_agents ON agents (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE versions (
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    note TEXT NOT NULL,
    publisher_id bytewise_text NOT NULL,
    -- The version that this one rolled back to, or zero.
    restores INTEGER NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (agent_id, number)
);

-- Checks that are run on a candidate, perhaps beside a baseline. Whatever changes its attempts locks this row first.
CREATE TABLE trials (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- Whoever started it and pays. It goes with their workspace.
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    -- A word from Warren's source, for what acts on its end. Empty is nothing.
    purpose TEXT NOT NULL,
    -- Its own id, unless it was given a key.
    idempotency_key TEXT NOT NULL,
    -- Whether the agent's editors see it.
    shared BOOLEAN NOT NULL,
    -- Of the definition. The first is zero without a baseline, and the second has the checks.
    baseline_revision BIGINT NOT NULL,
    candidate_revision BIGINT NOT NULL,
    -- JSON: what was asked for, and the checks and models that this came to. The latter is null until they have been read.
    request BYTEA NOT NULL,
    plan BYTEA,
    sides_digest TEXT NOT NULL DEFAULT '',
    -- 'running', or what it ends as once no attempt is pending: 'completed', 'cancelled' or 'failed'.
    status TEXT NOT NULL DEFAULT 'running',
    problem TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    UNIQUE (user_id, agent_id, purpose, idempotency_key)
);
CREATE INDEX trials_by_agent ON trials (agent_id);
CREATE INDEX open_trials ON trials (id) WHERE ended_at IS NULL;

-- One check, run once on one side. Those that passed or failed are also the cache of results.
CREATE TABLE attempts (
    -- From its start to its verdict, this is also the id of the principal that runs it.
    id bytewise_text PRIMARY KEY,
    trial_id bytewise_text NOT NULL REFERENCES trials ON DELETE CASCADE,
    check_path bytewise_text NOT NULL,
    -- 'baseline' or 'candidate', and its revision of the definition.
    side TEXT NOT NULL,
    revision BIGINT NOT NULL,
    -- A digest of all that its result depends on, and of its user if that includes files of theirs.
    cache_key bytewise_text NOT NULL,
    started BOOLEAN NOT NULL DEFAULT FALSE,
    -- Empty until its workspace is ready.
    run_id TEXT NOT NULL DEFAULT '',
    -- The runner that is setting it up or assessing it, and how many times that has been begun.
    holder TEXT NOT NULL DEFAULT '',
    claims INTEGER NOT NULL DEFAULT 0,
    -- 'pending', 'passed', 'failed' or 'undecided'.
    verdict TEXT NOT NULL,
    -- Whether the rest is a copy of another's.
    cached BOOLEAN NOT NULL,
    -- JSON, or null while it is pending.
    result BYTEA,
    steps BYTEA,
    made_at BIGINT NOT NULL
);
CREATE INDEX attempts_by_trial ON attempts (trial_id, id);
CREATE INDEX attempts_by_key ON attempts (cache_key, made_at);
CREATE INDEX pending_attempts ON attempts (trial_id) WHERE verdict = 'pending';

-- The latest verdict on each check, from trials with no personal files. They name nobody and outlive their trials.
-- They are kept by contents and not by revision, so a draft's are those of the version that it becomes.
CREATE TABLE check_verdicts (
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- Of the definition's settings and its files, but for the checks.
    definition_digest bytewise_text NOT NULL,
    check_digest bytewise_text NOT NULL,
    passed BOOLEAN NOT NULL,
    PRIMARY KEY (agent_id, definition_digest, check_digest)
);

-- Files that a user has offered to an agent's editors. They are pinned under its id.
-- It changes with the definition locked, but for the columns of its trial.
CREATE TABLE proposals (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    author_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    title TEXT NOT NULL,
    -- 'trusted' or 'untrusted', or empty if the author was not shown which would be said.
    provenance TEXT NOT NULL,
    -- 'open', 'declined' or 'accepted'.
    state TEXT NOT NULL DEFAULT 'open',
    -- How many edits it has had, and who made the last.
    edition INTEGER NOT NULL DEFAULT 0,
    editor_id TEXT NOT NULL DEFAULT '',
    -- Its latest trial, which may be empty or gone, and the edition and the revision of the draft that were tried.
    trial_id TEXT NOT NULL DEFAULT '',
    tried_edition INTEGER NOT NULL DEFAULT 0,
    tried_revision BIGINT NOT NULL DEFAULT 0,
    -- The revision of the draft that accepted it.
    revision_id TEXT NOT NULL DEFAULT '',
    -- The first version that had any of it, or zero.
    version INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    closed_at BIGINT
);
CREATE INDEX proposals_by_agent ON proposals (agent_id, id);
CREATE INDEX proposals_by_author ON proposals (author_id, agent_id);
CREATE INDEX proposals_by_revision ON proposals (agent_id, revision_id);
CREATE INDEX proposals_by_version ON proposals (agent_id, version);

-- A skill, or a file that is no part of one, in a proposal. Each steps aside by itself.
CREATE TABLE proposed_items (
    proposal_id bytewise_text NOT NULL REFERENCES proposals ON DELETE CASCADE,
    -- The folder or the file in the author's tree.
    own_path bytewise_text NOT NULL,
    -- Its SKILL.md or its only file, as the editors have named that. Empty once they have left that out.
    main_path TEXT NOT NULL,
    -- Whether the author's copy has stepped aside, and where what they had changed went, if anything.
    aside BOOLEAN NOT NULL DEFAULT FALSE,
    kept_at TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (proposal_id, own_path)
);

CREATE TABLE proposal_comments (
    id bytewise_text PRIMARY KEY,
    proposal_id bytewise_text NOT NULL REFERENCES proposals ON DELETE CASCADE,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX comments_by_proposal ON proposal_comments (proposal_id, id);
CREATE INDEX comments_by_user ON proposal_comments (user_id);

CREATE TABLE grants (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- The one of the next two that is set, or "everyone".
    subject bytewise_text NOT NULL,
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    group_id bytewise_text REFERENCES user_groups ON DELETE CASCADE,
    -- An access.Level: 2 is run, 3 is fork and 4 is edit.
    level INTEGER NOT NULL,
    UNIQUE (agent_id, subject)
);
CREATE INDEX grants_by_subject ON grants (subject, agent_id);

-- The one definition of who may do what with an agent. 5 is the owner's level, and 0 is none.
CREATE VIEW agent_levels AS
SELECT agents.id AS agent_id, users.id AS user_id, CAST(CASE
    WHEN agents.deleted_at IS NOT NULL OR users.disabled THEN 0
    WHEN agents.owner_id = users.id THEN 5
    WHEN users.payer_id IS NOT NULL THEN CASE
        WHEN users.only_agent_id = agents.id AND users.payer_id = agents.owner_id THEN 2
        WHEN EXISTS (SELECT 1 FROM attempts JOIN trials ON trials.id = attempts.trial_id WHERE attempts.id = users.id AND trials.agent_id = agents.id) THEN 2
        ELSE 0
    END
    ELSE COALESCE((
        SELECT max(grants.level) FROM grants
        WHERE grants.agent_id = agents.id AND (
            grants.subject = users.id
            OR (grants.subject = 'everyone' AND NOT users.service)
            OR EXISTS (SELECT 1 FROM memberships WHERE memberships.user_id = users.id AND memberships.group_id = grants.subject)
        )
    ), 0)
END AS INTEGER) AS level
FROM agents, users;

-- Whatever a grant or a limit can be for, besides everyone.
CREATE VIEW subjects AS
SELECT id, CAST(CASE WHEN service THEN 'service' ELSE 'user' END AS TEXT) AS kind, username AS name, display_name AS detail FROM users WHERE payer_id IS NULL
UNION ALL
SELECT id, 'group', name, '' FROM user_groups
UNION ALL
SELECT agents.id, 'agent', name, COALESCE((SELECT username FROM users WHERE users.id = owner_id), '') FROM agents;

-- A set of files with one history. Writers take turns by locking this row.
CREATE TABLE trees (
    -- A definition has its agent's id. A personal tree has "<agent>/<principal>".
    id bytewise_text PRIMARY KEY,
    -- Null for a template, and for files that are only pinned.
    agent_id bytewise_text REFERENCES agents,
    -- Null unless it is personal.
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    -- Whoever has made every change to it, and to what it was forked from. Empty once a second person has made one.
    sole_author TEXT NOT NULL,
    -- The size of its current files.
    bytes BIGINT NOT NULL DEFAULT 0,
    -- The size of all that has been written to it and is still kept, history included.
    written_bytes BIGINT NOT NULL DEFAULT 0,
    -- The number of the latest revision.
    head BIGINT NOT NULL,
    -- Only ever grows, so that revisions sort by time as they do by number.
    changed_at BIGINT NOT NULL
);
CREATE INDEX trees_by_agent ON trees (agent_id);
CREATE INDEX trees_by_user ON trees (user_id, agent_id);

CREATE TABLE revisions (
    id bytewise_text PRIMARY KEY,
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    number BIGINT NOT NULL,
    actor_id bytewise_text NOT NULL,
    -- Empty when a person made the change.
    run_id TEXT NOT NULL,
    reason TEXT NOT NULL,
    path_count INTEGER NOT NULL,
    -- The revision that the same commit made in the workspace's other tree, or empty.
    twin_id TEXT NOT NULL,
    -- Whether that run's conversation had read untrusted content.
    untrusted BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL,
    UNIQUE (tree_id, number)
);
CREATE INDEX revisions_by_time ON revisions (tree_id, created_at);

-- A file's contents during the revisions from added_in up to, but not including, removed_in.
CREATE TABLE file_versions (
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    path bytewise_text NOT NULL,
    added_in BIGINT NOT NULL,
    removed_in BIGINT,
    -- The SHA-256 of the contents, in hex.
    version TEXT NOT NULL,
    size BIGINT NOT NULL,
    blob_key bytewise_text NOT NULL,
    modified_at BIGINT NOT NULL,
    executable BOOLEAN NOT NULL,
    -- Whether reading it counts as reading untrusted content.
    untrusted BOOLEAN NOT NULL DEFAULT FALSE,
    -- The proposed item that it began as, or empty. Edits, moves and undos carry it, so it outlasts history.
    origin TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (tree_id, path, added_in)
);
CREATE UNIQUE INDEX current_files ON file_versions (tree_id, path) WHERE removed_in IS NULL;
CREATE INDEX files_added ON file_versions (tree_id, added_in, path);
CREATE INDEX files_removed ON file_versions (tree_id, removed_in, path) WHERE removed_in IS NOT NULL;
CREATE INDEX files_by_blob ON file_versions (blob_key);

-- Changes to files that are stored apart from any revision. One changes only with the tree that keeps it locked.
CREATE TABLE amendments (
    id bytewise_text PRIMARY KEY,
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    changed_at BIGINT NOT NULL
);
CREATE INDEX amendments_by_tree ON amendments (tree_id, changed_at);

-- A file's contents before an amendment, or after it. A side on which there is no file has no row.
CREATE TABLE amended_files (
    amendment_id bytewise_text NOT NULL REFERENCES amendments ON DELETE CASCADE,
    path bytewise_text NOT NULL,
    -- The tree that the change is to.
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    is_after BOOLEAN NOT NULL,
    version TEXT NOT NULL,
    size BIGINT NOT NULL,
    blob_key bytewise_text NOT NULL,
    executable BOOLEAN NOT NULL,
    origin TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (amendment_id, path, tree_id, is_after)
);
CREATE INDEX amended_files_by_tree ON amended_files (tree_id);
CREATE INDEX amended_files_by_blob ON amended_files (blob_key);

-- What a runner loads instead of reading every file of a tree.
CREATE TABLE saved_indexes (
    tree_id bytewise_text PRIMARY KEY REFERENCES trees ON DELETE CASCADE,
    blob_key bytewise_text NOT NULL UNIQUE
);

-- What has been made from contents that a tree has or once had, such as the text of a PDF.
CREATE TABLE derived_blobs (
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    -- As in file_versions.
    version TEXT NOT NULL,
    kind TEXT NOT NULL,
    blob_key bytewise_text NOT NULL UNIQUE,
    PRIMARY KEY (tree_id, version, kind)
);

-- Blobs that the collector found with no row referring to them. One whose rows
-- were erased is marked at time zero, so it has no grace period.
CREATE TABLE unreferenced_blobs (
    blob_key bytewise_text PRIMARY KEY,
    marked_at BIGINT NOT NULL
);

-- The passes that this database has begun, each of which it marks in the blob store.
CREATE TABLE collections (
    id TEXT PRIMARY KEY
);

-- Whatever appends events or changes the order of runs locks this row first.
CREATE TABLE conversations (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    title TEXT NOT NULL,
    model_id TEXT NOT NULL DEFAULT '',
    permission_mode TEXT NOT NULL,
    -- Nothing is learned from a temporary one.
    temporary BOOLEAN NOT NULL,
    pinned BOOLEAN NOT NULL DEFAULT FALSE,
    -- It has read untrusted content. This is never cleared.
    untrusted BOOLEAN NOT NULL DEFAULT FALSE,
    -- The digest of the Idempotency-Key that it was started with, or empty.
    idempotency_key TEXT NOT NULL DEFAULT '',
    -- A subagent's has the conversation that gave it its task, and the one that a person began. The latter's root is itself.
    parent_id bytewise_text REFERENCES conversations ON DELETE CASCADE,
    root_id bytewise_text NOT NULL,
    subagent TEXT NOT NULL DEFAULT '',
    role BYTEA,
    last_seq BIGINT NOT NULL DEFAULT 0,
    -- The first event that a run needs, and the last that has been learned from.
    read_from BIGINT NOT NULL DEFAULT 0,
    learned_seq BIGINT NOT NULL DEFAULT 0,
    -- The latest message that took the place of earlier events, or zero.
    last_replacement BIGINT NOT NULL DEFAULT 0,
    journal_bytes BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_workspace ON conversations (agent_id, user_id, id);
CREATE INDEX conversations_by_recency ON conversations (user_id, agent_id, updated_at, id);
CREATE INDEX pinned_conversations ON conversations (user_id, agent_id, updated_at, id) WHERE pinned;
CREATE UNIQUE INDEX conversations_by_idempotency_key ON conversations (user_id, agent_id, idempotency_key) WHERE idempotency_key <> '';
CREATE INDEX tasks_by_parent ON conversations (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_root ON conversations (root_id) WHERE parent_id IS NOT NULL;
CREATE INDEX untrusted_by_root ON conversations (root_id) WHERE untrusted;

-- Whatever a conversation or any subagent under it has read may reach all the others.
-- It counts because PostgreSQL turns EXISTS into a join, and until it has statistics reads the whole table for that.
CREATE VIEW untrusted_conversations AS
SELECT c.id FROM conversations c WHERE (SELECT count(*) FROM conversations marked WHERE marked.root_id = c.root_id AND marked.untrusted) > 0;

CREATE TABLE events (
    conversation_id bytewise_text NOT NULL REFERENCES conversations ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    run_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- The message that took its place, or zero. That message says so too: this spares a reader looking ahead for it.
    replaced_by BIGINT NOT NULL DEFAULT 0,
    -- JSON, as bytes because PostgreSQL's JSON types refuse \u0000.
    body BYTEA NOT NULL,
    PRIMARY KEY (conversation_id, seq)
);

CREATE TABLE runs (
    id bytewise_text PRIMARY KEY,
    conversation_id bytewise_text NOT NULL REFERENCES conversations ON DELETE CASCADE,
    -- The event that holds its message. Runs take their turns in this order.
    message_seq BIGINT NOT NULL,
    agent_id bytewise_text NOT NULL,
    user_id bytewise_text NOT NULL,
    -- The sender's level, API token (or empty) and address, when the message was sent.
    level INTEGER NOT NULL,
    token_id bytewise_text NOT NULL,
    address TEXT NOT NULL,
    -- The channel's event that it comes of, also through other runs, or empty.
    event_id bytewise_text NOT NULL DEFAULT '',
    -- The schedule that it comes of, also through other runs, or empty. Nobody can be asked unless a person started that.
    schedule_id bytewise_text NOT NULL DEFAULT '',
    unattended BOOLEAN NOT NULL DEFAULT FALSE,
    -- Empty means the agent's model.
    model_id TEXT NOT NULL,
    -- Digests of the Idempotency-Key, empty without one, and of what it was sent with.
    idempotency_key TEXT NOT NULL,
    request_digest TEXT NOT NULL,
    status TEXT NOT NULL,
    -- From when a runner may claim it. Null while it is held, behind another run, or over.
    ready_at BIGINT,
    -- Raised by each claim. A commit from an earlier epoch is refused.
    epoch BIGINT NOT NULL DEFAULT 0,
    runner_id TEXT,
    -- How many commits this epoch has made, so that none can be made twice.
    commits BIGINT NOT NULL DEFAULT 0,
    -- The model gate that it is inside while it is held, and otherwise waits at.
    gate_id TEXT NOT NULL DEFAULT '',
    -- The gate that it waits at instead while that model is down, or empty.
    fallback_gate_id TEXT NOT NULL DEFAULT '',
    -- Since when an outage has kept it from making progress.
    waiting_since BIGINT,
    -- How often it was let go of by accident since a tool call last succeeded.
    strikes INTEGER NOT NULL DEFAULT 0,
    -- Pinned by the first claim.
    definition_revision BIGINT,
    -- The version that it counts for in tallies, or zero for the draft. It is pinned with the revision,
    -- so a run that was made with a revision of its own has none, and is not counted.
    version INTEGER,
    -- A subagent's run has the one that started it, and the one at the top, whose cost it is part of.
    parent_run_id bytewise_text NOT NULL DEFAULT '',
    top_run_id bytewise_text NOT NULL DEFAULT '',
    -- Whether its end is told in a message, because the call that started it has had its result.
    reports BOOLEAN NOT NULL DEFAULT FALSE,
    -- The subagent's run that it was last parked for, or empty.
    awaited_run_id bytewise_text NOT NULL DEFAULT '',
    cancel_requested BOOLEAN NOT NULL DEFAULT FALSE,
    failure_reason TEXT NOT NULL DEFAULT '',
    failure_message TEXT NOT NULL DEFAULT '',
    -- The W3C traceparent of the span that queued the run, or empty.
    trace_parent TEXT NOT NULL DEFAULT '',
    -- Those that its next claim follows, with spaces between: the last claim's, and that of the approval since.
    trace_links TEXT NOT NULL DEFAULT '',
    -- Null unless the run was open in a backup that has been restored, or stems from one that was.
    -- Then it is the last event that the backup had of the conversation.
    restored_seq BIGINT,
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    UNIQUE (conversation_id, message_seq)
);
CREATE UNIQUE INDEX runs_by_idempotency_key ON runs (conversation_id, idempotency_key) WHERE idempotency_key <> '';
CREATE UNIQUE INDEX runs_by_event ON runs (event_id) WHERE event_id <> '' AND idempotency_key <> '';
CREATE INDEX open_runs_by_event ON runs (event_id) WHERE event_id <> '' AND ended_at IS NULL;
CREATE INDEX open_runs ON runs (conversation_id, message_seq) WHERE ended_at IS NULL;
CREATE INDEX open_runs_by_user ON runs (user_id) WHERE ended_at IS NULL;
CREATE INDEX ended_runs_by_user ON runs (user_id, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX open_runs_by_schedule ON runs (schedule_id) WHERE schedule_id <> '' AND ended_at IS NULL;
CREATE INDEX runs_by_parent ON runs (parent_run_id) WHERE parent_run_id <> '';
CREATE INDEX runs_by_top ON runs (top_run_id) WHERE top_run_id <> '';
CREATE INDEX ready_runs ON runs (ready_at) WHERE ready_at IS NOT NULL;
CREATE INDEX held_runs ON runs (runner_id) WHERE runner_id IS NOT NULL;
CREATE INDEX runs_in_gates ON runs (gate_id) WHERE runner_id IS NOT NULL;

-- The index of a journal's requests for approval. It changes with its conversation locked.
CREATE TABLE approvals (
    id bytewise_text PRIMARY KEY,
    run_id bytewise_text NOT NULL REFERENCES runs ON DELETE CASCADE,
    -- The event that has the call and the digest of its arguments.
    seq BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    decided BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX approvals_by_run ON approvals (run_id);

-- What a run's user thinks of its answer, for them alone to read. It changes with its conversation locked.
CREATE TABLE feedback (
    run_id bytewise_text PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    conversation_id bytewise_text NOT NULL,
    -- 'up' or 'down'.
    rating TEXT NOT NULL,
    correction TEXT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX feedback_by_conversation ON feedback (conversation_id, run_id);

-- The copy that a user has sent to the agent's editors, who read nothing else of theirs.
CREATE TABLE attached_feedback (
    id bytewise_text PRIMARY KEY,
    run_id bytewise_text NOT NULL UNIQUE REFERENCES feedback ON DELETE CASCADE,
    agent_id bytewise_text NOT NULL,
    version INTEGER NOT NULL,
    rating TEXT NOT NULL,
    correction TEXT NOT NULL,
    author_name TEXT NOT NULL,
    message TEXT NOT NULL,
    answer TEXT NOT NULL,
    resolved BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX attached_feedback_by_agent ON attached_feedback (agent_id, resolved, id);

-- The index of a journal's messages that came through /v1, where a request names no conversation.
CREATE TABLE completions (
    conversation_id bytewise_text NOT NULL REFERENCES conversations ON DELETE CASCADE,
    -- The event that holds the message.
    seq BIGINT NOT NULL,
    -- Digests of who asked whom, with the history as it came, and with the answer added once there is one.
    asked bytewise_text NOT NULL,
    answered bytewise_text NOT NULL DEFAULT '',
    -- Whether an Idempotency-Key is part of what was asked.
    keyed BOOLEAN NOT NULL,
    -- What the client was given: 'answer', 'error', or empty if it is still waiting or has left.
    given TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    PRIMARY KEY (conversation_id, seq)
);
CREATE INDEX completions_by_request ON completions (asked, created_at);
CREATE INDEX completions_by_answer ON completions (answered);
CREATE UNIQUE INDEX completions_by_key ON completions (asked) WHERE keyed;

-- One row for each workspace that has had a conversation.
CREATE TABLE learning (
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    -- When there is next something to learn from, or null. Whoever takes the work moves it on, in case they die.
    due_at BIGINT,
    -- How many passes were begun on that day since 1970.
    day BIGINT NOT NULL DEFAULT 0,
    passes INTEGER NOT NULL DEFAULT 0,
    -- How many passes were begun since one succeeded or a run ended.
    tries INTEGER NOT NULL DEFAULT 0,
    -- Whether memory has had facts added since it was consolidated.
    untidy BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (user_id, agent_id)
);
CREATE INDEX due_learning ON learning (due_at) WHERE due_at IS NOT NULL;

-- What one run, or one pass of the learner, did to memory, to a skill or to a subagent.
-- It changes with its personal tree locked, and goes when the amendment that holds its files does.
CREATE TABLE lessons (
    id bytewise_text PRIMARY KEY REFERENCES amendments ON DELETE CASCADE,
    tree_id bytewise_text NOT NULL,
    kind TEXT NOT NULL,
    -- The skill's folder or the subagent's file. Empty for memory.
    subject TEXT NOT NULL,
    state TEXT NOT NULL,
    -- Why it had to wait, or empty.
    held_for TEXT NOT NULL,
    -- The model's words, and the tool or the background work that made it.
    reason TEXT NOT NULL,
    cause TEXT NOT NULL,
    -- The run that wrote it or, in the background, that it is put down to.
    run_id bytewise_text NOT NULL,
    background BOOLEAN NOT NULL,
    -- It may be empty, or have been deleted.
    conversation_id bytewise_text NOT NULL,
    untrusted BOOLEAN NOT NULL,
    -- What came of trying it against the agent's checks: 'pending' until that is known, and empty before it is asked.
    outcome TEXT NOT NULL DEFAULT '',
    -- Its latest trial, which may have expired, and how many it has had since it was last asked for one.
    trial_id bytewise_text NOT NULL DEFAULT '',
    rounds INTEGER NOT NULL DEFAULT 0,
    -- Its user has approved it, so only the checks stand in its way.
    approved BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX lessons_by_tree ON lessons (tree_id, id);
CREATE INDEX lessons_by_run ON lessons (run_id);
CREATE INDEX lessons_by_trial ON lessons (trial_id);
CREATE INDEX lessons_at_gate ON lessons (tree_id, trial_id DESC, id) WHERE state = 'testing' OR outcome = 'pending';

-- The revisions that put a lesson in force. One that is reverted gives its place to the revision that did so.
CREATE TABLE lesson_revisions (
    lesson_id bytewise_text NOT NULL REFERENCES lessons ON DELETE CASCADE,
    revision_id bytewise_text NOT NULL,
    undoes BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (lesson_id, revision_id)
);
CREATE INDEX lessons_by_revision ON lesson_revisions (revision_id);

-- What a user has rejected or undone. These are digests, so that they can outlast the text.
CREATE TABLE refusals (
    tree_id bytewise_text NOT NULL REFERENCES trees ON DELETE CASCADE,
    mark TEXT NOT NULL,
    PRIMARY KEY (tree_id, mark)
);

CREATE TABLE skill_uses (
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    folder bytewise_text NOT NULL,
    uses BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, agent_id, folder)
);

-- A message that is sent at set times. It is locked after any conversation or run, and before a chat.
CREATE TABLE schedules (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    name bytewise_text NOT NULL,
    prompt TEXT NOT NULL,
    -- One of the first two is empty. Both are by the clocks of the third.
    cron TEXT NOT NULL,
    once_at TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    -- The API token that it was last saved with, or empty.
    token_id bytewise_text NOT NULL,
    -- The chat that it answers in, or empty. That has either the event that asked for it,
    -- which is kept for as long, or the host that its creator agreed to send to.
    channel_id bytewise_text NOT NULL,
    address TEXT NOT NULL,
    event_id bytewise_text NOT NULL,
    host TEXT NOT NULL,
    -- Null while it is paused, and once it has no time left.
    due_at BIGINT,
    -- Why it is paused, or empty.
    paused_for TEXT NOT NULL,
    -- Unattended runs that have failed since one completed.
    failures INTEGER NOT NULL,
    changed_at BIGINT NOT NULL,
    UNIQUE (user_id, agent_id, name)
);
CREATE INDEX due_schedules ON schedules (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX schedules_by_event ON schedules (event_id);

-- What came of a schedule's latest times.
CREATE TABLE firings (
    id bytewise_text PRIMARY KEY,
    schedule_id bytewise_text NOT NULL REFERENCES schedules ON DELETE CASCADE,
    due_at BIGINT NOT NULL,
    manual BOOLEAN NOT NULL,
    -- Why it started no run, or empty. What the next two name may have been deleted.
    skipped TEXT NOT NULL,
    conversation_id bytewise_text NOT NULL,
    run_id bytewise_text NOT NULL,
    denied_calls INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX firings_by_schedule ON firings (schedule_id, id);

-- What Warren has to tell a user. A later one of the same kind and subject takes its place.
CREATE TABLE notices (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject_id bytewise_text NOT NULL,
    subject_name TEXT NOT NULL,
    detail TEXT NOT NULL,
    -- It may be empty, or have been deleted.
    conversation_id bytewise_text NOT NULL,
    seen BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL,
    UNIQUE (subject_id, kind, user_id)
);
CREATE INDEX notices_by_user ON notices (user_id, id);

-- Permission rules, but for agents', which are in their definitions.
CREATE TABLE rules (
    id bytewise_text PRIMARY KEY,
    -- "organisation", or the id of the user, the conversation or the schedule in the next three.
    scope bytewise_text NOT NULL,
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    conversation_id bytewise_text REFERENCES conversations ON DELETE CASCADE,
    schedule_id bytewise_text REFERENCES schedules ON DELETE CASCADE,
    -- Set when a user's rule is for one agent.
    agent_id bytewise_text REFERENCES agents ON DELETE CASCADE,
    tool TEXT NOT NULL,
    pattern TEXT NOT NULL,
    behavior TEXT NOT NULL
);
CREATE INDEX rules_by_scope ON rules (scope, id);
CREATE INDEX rules_by_conversation ON rules (conversation_id) WHERE conversation_id IS NOT NULL;
CREATE INDEX rules_by_schedule ON rules (schedule_id) WHERE schedule_id IS NOT NULL;
-- Agents may read their workspaces, until an admin removes this.
INSERT INTO rules (id, scope, tool, pattern, behavior) VALUES ('00000000-0000-7000-8000-000000000001', 'organisation', '@read', '', 'allow');

CREATE TABLE egress_hosts (
    id bytewise_text PRIMARY KEY,
    host bytewise_text NOT NULL UNIQUE,
    private BOOLEAN NOT NULL,
    sandbox BOOLEAN NOT NULL,
    registry BOOLEAN NOT NULL DEFAULT FALSE
);

-- Where each sandbox lives. A row outlives what it is for, until its sandbox has been destroyed.
CREATE TABLE sandboxes (
    id bytewise_text PRIMARY KEY,
    -- The kind of scope and those of the next three that it has. Null once the sandbox is abandoned.
    scope bytewise_text UNIQUE,
    user_id bytewise_text,
    agent_id bytewise_text,
    conversation_id bytewise_text,
    address TEXT NOT NULL,
    -- Up to an hour behind, so that few commands write it.
    used_at BIGINT NOT NULL
);

-- Commands that were given hosts and may still be running.
CREATE TABLE connected_commands (
    operation_id bytewise_text PRIMARY KEY,
    sandbox_id bytewise_text NOT NULL REFERENCES sandboxes ON DELETE CASCADE,
    user_id bytewise_text NOT NULL,
    agent_id bytewise_text NOT NULL,
    conversation_id bytewise_text NOT NULL,
    -- Separated by spaces.
    origins TEXT NOT NULL,
    -- It is equal for as long as those hosts and their credentials are unchanged.
    terms TEXT NOT NULL,
    ends_at BIGINT NOT NULL
);

-- Runs whose senders have lost what they sent them with. A runner treats these as
-- cancelled, so nothing that revokes has to look for runs.
CREATE VIEW revoked_runs AS
SELECT runs.id FROM runs JOIN agent_levels ON agent_levels.agent_id = runs.agent_id AND agent_levels.user_id = runs.user_id
WHERE agent_levels.level < runs.level
    OR (runs.token_id <> '' AND NOT EXISTS (SELECT 1 FROM api_tokens WHERE api_tokens.id = runs.token_id));

-- One row for each boot of a runner that is believed to be alive.
CREATE TABLE runners (
    id TEXT PRIMARY KEY,
    lease_ends_at BIGINT NOT NULL,
    host TEXT NOT NULL DEFAULT '',
    version TEXT NOT NULL DEFAULT '',
    max_runs INTEGER NOT NULL DEFAULT 0,
    started_at BIGINT NOT NULL DEFAULT 0
);

-- One row for each model call. Usage outlives conversations and users, so that erasing resets no budget.
CREATE TABLE model_usage (
    run_id bytewise_text NOT NULL,
    seq BIGINT NOT NULL,
    -- Days since 1970, by UTC.
    day BIGINT NOT NULL,
    user_id bytewise_text NOT NULL,
    agent_id bytewise_text NOT NULL,
    model_id bytewise_text NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    -- As in runs. Null for a call that is no run's.
    version INTEGER,
    -- It is the answer that completed a run, which is counted here so that a turn writes no more rows.
    completes BOOLEAN NOT NULL DEFAULT FALSE,
    -- It has been added to daily_usage and to tallies.
    rolled_up BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (run_id, seq)
);
CREATE INDEX recent_usage ON model_usage (user_id) WHERE NOT rolled_up;

CREATE TABLE daily_usage (
    day BIGINT NOT NULL,
    user_id bytewise_text NOT NULL,
    agent_id bytewise_text NOT NULL,
    model_id bytewise_text NOT NULL,
    calls BIGINT NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (day, user_id, agent_id, model_id)
);
CREATE INDEX daily_usage_by_user ON daily_usage (user_id, day);
CREATE INDEX daily_usage_by_agent ON daily_usage (agent_id, day);

-- Every call exactly once, whether or not it has been rolled up.
CREATE VIEW all_usage AS
SELECT day, user_id, agent_id, model_id, calls, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost FROM daily_usage
UNION ALL
SELECT day, user_id, agent_id, model_id, CAST(1 AS BIGINT), input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost FROM model_usage WHERE NOT rolled_up;

-- How each version of an agent has done. They name nobody, and outlive what they count.
CREATE TABLE tallies (
    agent_id bytewise_text NOT NULL,
    -- Zero is the draft.
    version INTEGER NOT NULL,
    -- A tally.Measure.
    measure TEXT NOT NULL,
    -- The folder of one of the definition's skills, if its uses are what is measured.
    skill TEXT NOT NULL,
    amount DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (agent_id, version, measure, skill)
);

-- What has yet to be added to tallies. Each is a row of its own, so that no commit waits for another.
CREATE TABLE recent_tallies (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL,
    version INTEGER NOT NULL,
    measure TEXT NOT NULL,
    skill TEXT NOT NULL,
    amount DOUBLE PRECISION NOT NULL
);

-- Everything exactly once, whether or not it has been rolled up.
CREATE VIEW all_tallies AS
SELECT agent_id, version, measure, skill, amount FROM tallies
UNION ALL
SELECT agent_id, version, measure, skill, amount FROM recent_tallies
UNION ALL
SELECT agent_id, version, 'cost', '', cost FROM model_usage WHERE NOT rolled_up
UNION ALL
SELECT agent_id, version, 'tokens', '', CAST(input_tokens + output_tokens AS DOUBLE PRECISION) FROM model_usage WHERE NOT rolled_up
UNION ALL
SELECT agent_id, version, 'completed', '', CAST(1 AS DOUBLE PRECISION) FROM model_usage WHERE NOT rolled_up AND completes;

CREATE TABLE limits (
    id bytewise_text PRIMARY KEY,
    -- The one of the next three that is set, or "everyone".
    subject bytewise_text NOT NULL UNIQUE,
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    group_id bytewise_text REFERENCES user_groups ON DELETE CASCADE,
    agent_id bytewise_text REFERENCES agents ON DELETE CASCADE,
    -- Zero is no limit.
    monthly_cost DOUBLE PRECISION NOT NULL,
    monthly_tokens BIGINT NOT NULL,
    storage_bytes BIGINT NOT NULL,
    messages_per_minute INTEGER NOT NULL
);

-- It refers to nothing, and has names as they were, so that it outlives what it tells of.
CREATE TABLE audit_entries (
    id bytewise_text PRIMARY KEY,
    created_at BIGINT NOT NULL,
    actor_id bytewise_text NOT NULL,
    actor_name TEXT NOT NULL,
    address TEXT NOT NULL,
    action TEXT NOT NULL,
    target_id bytewise_text NOT NULL,
    target_name TEXT NOT NULL,
    -- A JSON object of strings.
    details TEXT NOT NULL
);
CREATE INDEX audit_by_time ON audit_entries (created_at, id);

-- The MCP servers that admins have approved.
CREATE TABLE mcp_catalogue (
    id bytewise_text PRIMARY KEY,
    name bytewise_text NOT NULL UNIQUE,
    description TEXT NOT NULL,
    -- An entry for tools.json, and the origin that it reaches.
    config TEXT NOT NULL,
    host bytewise_text NOT NULL,
    trusted BOOLEAN NOT NULL
);

-- What a server last said of its tools. Any row may be deleted: the server is then asked again.
CREATE TABLE mcp_listings (
    -- A hash of the config and of which credentials were used.
    id bytewise_text PRIMARY KEY,
    -- Null if nothing of any one user's went into it.
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    -- JSON, or empty until the server has answered once.
    tools TEXT NOT NULL,
    -- Of the last attempt.
    state TEXT NOT NULL,
    problem TEXT NOT NULL,
    tried_at BIGINT NOT NULL
);

CREATE INDEX mcp_listings_by_user ON mcp_listings (user_id);

-- A user's word that a server may have their credentials. Any tokens are in secrets.
CREATE TABLE mcp_connections (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    identity bytewise_text NOT NULL,
    name TEXT NOT NULL,
    host TEXT NOT NULL,
    -- How often tokens have been saved, and until when one runner may be replacing them.
    generation INTEGER NOT NULL,
    refreshing_until BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (user_id, identity)
);

-- The provider of web_search. Without a row there is none.
CREATE TABLE web_search (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    provider TEXT NOT NULL,
    url TEXT NOT NULL
);

-- The organisation's templates. Each is a tree that belongs to no agent, and never changes.
CREATE TABLE templates (
    id bytewise_text PRIMARY KEY REFERENCES trees ON DELETE CASCADE,
    name TEXT NOT NULL,
    description TEXT NOT NULL
);

-- The revision at which a draft was last the same as the checkout that CI syncs it from.
CREATE TABLE checkouts (
    tree_id bytewise_text PRIMARY KEY REFERENCES trees ON DELETE CASCADE,
    revision BIGINT NOT NULL
);

-- Whatever changes the library locks the installation first.
CREATE TABLE library_skills (
    id bytewise_text PRIMARY KEY,
    -- The name of the folder that it is installed in.
    name bytewise_text NOT NULL UNIQUE,
    -- Null once that user has been deleted.
    owner_id bytewise_text REFERENCES users ON DELETE SET NULL,
    -- These three are of the latest version.
    latest INTEGER NOT NULL,
    description TEXT NOT NULL,
    search_key TEXT NOT NULL
);
CREATE INDEX library_skills_by_owner ON library_skills (owner_id);

CREATE TABLE library_versions (
    skill_id bytewise_text NOT NULL REFERENCES library_skills ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- Names the blob, a zip, which is in nobody's namespace.
    package_id bytewise_text NOT NULL UNIQUE,
    -- Of the files' paths, modes and contents.
    digest TEXT NOT NULL,
    note TEXT NOT NULL,
    publisher_id bytewise_text NOT NULL,
    -- Of the files. They count against the publisher's quota.
    bytes BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (skill_id, number)
);
CREATE INDEX library_versions_by_publisher ON library_versions (publisher_id);

-- A skill from a zip or from git, which a user is reading before they install it.
-- Its blob is in unreferenced_blobs from the start, so it goes by itself.
CREATE TABLE held_packages (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    created_at BIGINT NOT NULL
);
CREATE INDEX held_packages_by_user ON held_packages (user_id, id);

-- The embeddings of a stretch of a journal. They are rows, so that whatever deletes a conversation deletes them.
CREATE TABLE message_vectors (
    conversation_id bytewise_text NOT NULL REFERENCES conversations ON DELETE CASCADE,
    after_seq BIGINT NOT NULL,
    -- Names the model and the format.
    kind TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (conversation_id, after_seq)
);

-- Background work whose last try failed.
CREATE TABLE failed_jobs (
    id bytewise_text PRIMARY KEY,
    -- The kind, the name and the two ids together.
    job TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Null unless it is for one workspace.
    user_id bytewise_text REFERENCES users ON DELETE CASCADE,
    agent_id bytewise_text REFERENCES agents ON DELETE CASCADE,
    -- A word from Warren's source, and never the error's text.
    cause TEXT NOT NULL,
    failures INTEGER NOT NULL,
    failed_at BIGINT NOT NULL,
    -- Whether an admin has asked for another try since.
    retrying BOOLEAN NOT NULL
);

-- One row for each backup or restore under way. No blob is deleted before its lease ends.
CREATE TABLE backups (
    id TEXT PRIMARY KEY,
    lease_ends_at BIGINT NOT NULL
);

-- A backup holds the blobs that are named in a column blob_key, of any table or view.
CREATE VIEW library_blobs AS SELECT CAST('library/' || package_id AS TEXT) AS blob_key FROM library_versions;

-- Channels' events and letters that were not done with in a backup which has been restored.
CREATE TABLE restored_messages (
    id bytewise_text PRIMARY KEY
);

-- A way to reach an agent from a chat. Its secrets are in secrets.
CREATE TABLE channels (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- The user who knows its secrets, and so can pose as any sender.
    keeper_id bytewise_text REFERENCES users ON DELETE SET NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- A JSON object of strings.
    settings TEXT NOT NULL,
    -- The origin that replies go to.
    host TEXT NOT NULL,
    -- The chats that outbound_send may post to, one a line.
    addresses TEXT NOT NULL,
    -- Who is admitted without a link: 'nobody', 'members' or 'anyone'.
    guests TEXT NOT NULL,
    bots BOOLEAN NOT NULL,
    -- The rest is its status.
    received_at BIGINT NOT NULL DEFAULT 0,
    delivered_at BIGINT NOT NULL DEFAULT 0,
    failed_at BIGINT NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT '',
    undelivered INTEGER NOT NULL DEFAULT 0,
    test TEXT NOT NULL DEFAULT '',
    test_problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX channels_by_agent ON channels (agent_id, id);

-- A channel works only while its keeper owns its agent.
CREATE VIEW live_channels AS
SELECT channels.id FROM channels
JOIN agent_levels ON agent_levels.agent_id = channels.agent_id AND agent_levels.user_id = channels.keeper_id
WHERE agent_levels.level = 5;

-- A row for each channel that listens on a socket, which one connector at a time holds.
CREATE TABLE channel_sockets (
    channel_id bytewise_text PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    -- Raised when the channel is saved, so that it is opened again.
    revision BIGINT NOT NULL DEFAULT 0,
    -- A connector's boot, and the end of its lease.
    holder TEXT NOT NULL DEFAULT '',
    due_at BIGINT NOT NULL,
    -- Zero unless its holder is connected.
    connected_at BIGINT NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);

CREATE TABLE channel_codes (
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    -- The only sender who can use it, in lower case, or empty for any.
    sender_name TEXT NOT NULL,
    own_workspace BOOLEAN NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (channel_id, user_id)
);

-- A user's word that a sender is them.
CREATE TABLE channel_links (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    sender_id bytewise_text NOT NULL,
    sender_name TEXT NOT NULL,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    -- The sender's direct messages act as the account itself.
    own_workspace BOOLEAN NOT NULL,
    UNIQUE (channel_id, sender_id),
    UNIQUE (user_id, channel_id)
);

-- What each user that has a payer stands for. One that has lost its row here is erased.
CREATE TABLE channel_principals (
    user_id bytewise_text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    -- "guest:", "room:" or "link:", and an id.
    stands_for bytewise_text NOT NULL,
    link_id bytewise_text REFERENCES channel_links ON DELETE CASCADE,
    active_at BIGINT NOT NULL,
    UNIQUE (channel_id, stands_for)
);
CREATE INDEX principals_by_link ON channel_principals (link_id) WHERE link_id IS NOT NULL;

-- One connector at a time works on a chat, which keeps it in order. It is locked after any conversation, run or tree.
CREATE TABLE channel_chats (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    address bytewise_text NOT NULL,
    -- Where the next message goes. It may be empty, gone or another principal's.
    conversation_id TEXT NOT NULL DEFAULT '',
    -- Bots' messages since a person's. Those in a room's threads are counted in the room's own row.
    bot_turns INTEGER NOT NULL DEFAULT 0,
    -- What its people last wrote in, and so Warren's own notices are in: 'zh', or empty for English.
    language TEXT NOT NULL DEFAULT '',
    -- Of its latest event or letter.
    last_number BIGINT NOT NULL DEFAULT 0,
    -- From when a connector may claim it, which while it is held is the end of the lease. Null if there is no work.
    due_at BIGINT,
    epoch BIGINT NOT NULL DEFAULT 0,
    held BOOLEAN NOT NULL DEFAULT FALSE,
    -- Work has come since the claim.
    poked BOOLEAN NOT NULL DEFAULT FALSE,
    active_at BIGINT NOT NULL,
    UNIQUE (channel_id, address)
);
CREATE INDEX due_chats ON channel_chats (due_at) WHERE due_at IS NOT NULL;

-- Messages from a channel. A row outlasts its body, so that a redelivery is known.
CREATE TABLE channel_events (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL,
    chat_id bytewise_text NOT NULL REFERENCES channel_chats ON DELETE CASCADE,
    number BIGINT NOT NULL,
    -- The channel's own id for it.
    message_id bytewise_text NOT NULL,
    sender_id TEXT NOT NULL,
    -- The link that its sender was admitted by. Empty for a guest.
    link_id TEXT NOT NULL DEFAULT '',
    -- Its sender was found to be one of the company, or a collaborator.
    member BOOLEAN NOT NULL DEFAULT FALSE,
    -- Empty unless they were admitted as a member, which a forge checks again by name.
    sender_name TEXT NOT NULL DEFAULT '',
    -- It asks for a review, which a later one replaces.
    review BOOLEAN NOT NULL DEFAULT FALSE,
    -- What its adapter needs to answer it.
    ref TEXT NOT NULL DEFAULT '',
    -- What its adapter needs to take its sign of progress away. Null unless one is shown.
    progress TEXT,
    -- JSON. Null once it has been handled.
    body BYTEA,
    size BIGINT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    -- When its vendor is next asked about it.
    retry_at BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    -- The W3C traceparent of the request that brought it, or empty.
    trace_parent TEXT NOT NULL DEFAULT '',
    UNIQUE (channel_id, message_id),
    UNIQUE (chat_id, number)
);
CREATE INDEX waiting_events ON channel_events (channel_id, chat_id, number) WHERE body IS NOT NULL;
CREATE INDEX events_in_progress ON channel_events (chat_id) WHERE progress IS NOT NULL;

-- Events whose senders still have what they were admitted by.
CREATE VIEW admitted_events AS
SELECT channel_events.id FROM channel_events JOIN channels ON channels.id = channel_events.channel_id
WHERE (channel_events.link_id = '' AND (channels.guests = 'anyone' OR channels.guests = 'members' AND channel_events.member)) OR EXISTS (
    SELECT 1 FROM channel_links JOIN agent_levels ON agent_levels.user_id = channel_links.user_id
    WHERE channel_links.id = channel_events.link_id AND agent_levels.agent_id = channels.agent_id AND agent_levels.level > 0
);

-- The outbox. A row outlasts its body, so that a call of outbound_send which is run again is known.
CREATE TABLE channel_letters (
    id bytewise_text PRIMARY KEY,
    chat_id bytewise_text NOT NULL REFERENCES channel_chats ON DELETE CASCADE,
    number BIGINT NOT NULL,
    -- The event that it answers, or empty.
    event_id bytewise_text NOT NULL,
    -- Null unless an agent wrote it.
    conversation_id bytewise_text REFERENCES conversations ON DELETE CASCADE,
    -- JSON. Null once it has been delivered or given up.
    body BYTEA,
    -- How many of its parts are done. The next three are of the part after those.
    done INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    -- It has been sent, and may have arrived.
    doubtful BOOLEAN NOT NULL DEFAULT FALSE,
    retry_at BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    -- The W3C traceparent of the span that posted it, or empty.
    trace_parent TEXT NOT NULL DEFAULT '',
    UNIQUE (chat_id, number)
);
CREATE INDEX waiting_letters ON channel_letters (chat_id, number) WHERE body IS NOT NULL;
CREATE INDEX letters_by_conversation ON channel_letters (conversation_id) WHERE conversation_id IS NOT NULL;
