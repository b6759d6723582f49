-- +goose Up

-- One row for each backup or restore under way. No blob is deleted before its lease ends.
CREATE TABLE backups (
    id TEXT PRIMARY KEY,
    lease_ends_at BIGINT NOT NULL
);

-- A backup holds the blobs that are named in a column blob_key, of any table or view.
CREATE VIEW library_blobs AS SELECT CAST('library/' || package_id AS TEXT) AS blob_key FROM library_versions;

-- Null unless the run was open in a backup that has been restored, or stems from one that was.
-- Then it is the last event that the backup had of the conversation.
ALTER TABLE runs ADD COLUMN restored_seq BIGINT;

-- Channels' events and letters that were not done with in a backup which has been restored.
CREATE TABLE restored_messages (
    id bytewise_text PRIMARY KEY
);
