-- name: SaveWebSearch :exec
INSERT INTO web_search (id, provider, url) VALUES (1, $1, $2)
ON CONFLICT (id) DO UPDATE SET provider = excluded.provider, url = excluded.url;

-- name: DeleteWebSearch :execrows
DELETE FROM web_search;
