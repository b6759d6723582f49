-- +goose Up

-- Where sandboxes install packages from. Empty leaves each tool its own default.
ALTER TABLE installation ADD COLUMN pip_mirror TEXT NOT NULL DEFAULT '';
ALTER TABLE installation ADD COLUMN npm_mirror TEXT NOT NULL DEFAULT '';
