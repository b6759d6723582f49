-- +goose Up

-- The W3C traceparent of the span that queued the run, or empty.
ALTER TABLE runs ADD COLUMN trace_parent TEXT NOT NULL DEFAULT '';
-- Those that its next claim follows, with spaces between: the last claim's, and that of the approval since.
ALTER TABLE runs ADD COLUMN trace_links TEXT NOT NULL DEFAULT '';

ALTER TABLE runners ADD COLUMN host TEXT NOT NULL DEFAULT '';
ALTER TABLE runners ADD COLUMN version TEXT NOT NULL DEFAULT '';
ALTER TABLE runners ADD COLUMN max_runs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runners ADD COLUMN started_at BIGINT NOT NULL DEFAULT 0;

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
