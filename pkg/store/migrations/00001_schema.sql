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
    -- When blobs are next collected.
    collect_at BIGINT NOT NULL DEFAULT 0
);
INSERT INTO installation (id, oldest_generation) VALUES (1, 1);

CREATE TABLE users (
    id bytewise_text PRIMARY KEY,
    username TEXT NOT NULL,
    -- The username in the form that names are compared in.
    username_key bytewise_text NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    admin BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL
);

-- One sign-in on one device. Its refresh token names the rotation, so no token is stored.
CREATE TABLE logins (
    id bytewise_text PRIMARY KEY,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    rotation BIGINT NOT NULL,
    rotated_at BIGINT NOT NULL
);
CREATE INDEX logins_by_user ON logins (user_id);

CREATE TABLE model_profiles (
    id bytewise_text PRIMARY KEY,
    name TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    base_url TEXT NOT NULL,
    sealed_key BYTEA,
    context_window INTEGER NOT NULL,
    max_output_tokens INTEGER NOT NULL,
    max_runs INTEGER NOT NULL,
    -- No foreign key: it may name the profile that comes from --model.
    fallback_id TEXT NOT NULL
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

CREATE TABLE agents (
    id bytewise_text PRIMARY KEY,
    owner_id bytewise_text NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    deleted_at BIGINT
);
CREATE INDEX agents_by_owner ON agents (owner_id, id);

-- A set of files with one history. Writers take turns by locking this row.
CREATE TABLE trees (
    -- A definition has its agent's id. A personal tree has "<agent>/<principal>".
    id bytewise_text PRIMARY KEY,
    -- The number of the latest revision.
    head BIGINT NOT NULL,
    -- Only ever grows, so that revisions sort by time as they do by number.
    changed_at BIGINT NOT NULL
);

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
    PRIMARY KEY (tree_id, path, added_in)
);
CREATE UNIQUE INDEX current_files ON file_versions (tree_id, path) WHERE removed_in IS NULL;
CREATE INDEX files_added ON file_versions (tree_id, added_in, path);
CREATE INDEX files_removed ON file_versions (tree_id, removed_in, path) WHERE removed_in IS NOT NULL;
CREATE INDEX files_by_blob ON file_versions (blob_key);

-- Blobs that the collector found with no row referring to them.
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
    user_id bytewise_text NOT NULL REFERENCES users,
    title TEXT NOT NULL,
    model_id TEXT NOT NULL DEFAULT '',
    last_seq BIGINT NOT NULL DEFAULT 0,
    journal_bytes BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_workspace ON conversations (agent_id, user_id, id);
CREATE INDEX conversations_by_recency ON conversations (agent_id, user_id, updated_at, id);

CREATE TABLE events (
    conversation_id bytewise_text NOT NULL REFERENCES conversations ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    run_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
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
    cancel_requested BOOLEAN NOT NULL DEFAULT FALSE,
    failure_reason TEXT NOT NULL DEFAULT '',
    failure_message TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    UNIQUE (conversation_id, message_seq)
);
CREATE UNIQUE INDEX runs_by_idempotency_key ON runs (conversation_id, idempotency_key) WHERE idempotency_key <> '';
CREATE INDEX open_runs ON runs (conversation_id, message_seq) WHERE ended_at IS NULL;
CREATE INDEX open_runs_by_user ON runs (user_id) WHERE ended_at IS NULL;
CREATE INDEX ended_runs_by_user ON runs (user_id, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX ready_runs ON runs (ready_at) WHERE ready_at IS NOT NULL;
CREATE INDEX held_runs ON runs (runner_id) WHERE runner_id IS NOT NULL;
CREATE INDEX runs_in_gates ON runs (gate_id) WHERE runner_id IS NOT NULL;

-- One row for each boot of a runner that is believed to be alive.
CREATE TABLE runners (
    id TEXT PRIMARY KEY,
    lease_ends_at BIGINT NOT NULL
);

-- One row for each model call. It outlives the conversation, and totals are sums of it.
CREATE TABLE model_usage (
    run_id bytewise_text NOT NULL,
    seq BIGINT NOT NULL,
    user_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    model_id TEXT NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (run_id, seq)
);
