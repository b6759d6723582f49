-- What the shared SQL takes for granted, in PostgreSQL's terms. It runs before
-- the migrations, and may run any number of times.

-- Text that sorts by its bytes whatever the locale, so that a folder is a range
-- of paths. SQLite sorts this way in any column whose type contains "text".
DO $$ BEGIN
    CREATE DOMAIN bytewise_text AS TEXT COLLATE "C";
EXCEPTION WHEN duplicate_object THEN NULL;
END $$;

-- Database time, in microseconds since 1970 like every stored time.
CREATE OR REPLACE FUNCTION now_us() RETURNS BIGINT LANGUAGE sql STABLE
AS 'SELECT CAST(date_part(''epoch'', statement_timestamp()) * 1000000 AS BIGINT)';
