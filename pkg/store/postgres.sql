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

-- The strings of a JSON array as rows, which is how a query takes a list. SQLite has it built in.
CREATE OR REPLACE FUNCTION json_each(list TEXT) RETURNS TABLE (value TEXT) LANGUAGE sql IMMUTABLE
AS 'SELECT json_array_elements_text(CAST(list AS JSON))';
