#!/bin/sh
# Starts PostgreSQL, after making its cluster if there is none.
set -eu
cluster=/var/lib/postgresql/data/cluster

# A cluster gets its name once it is whole, so a first start that was cut short begins again.
if [ ! -e "$cluster" ]; then
	rm -rf "$cluster.new"
	initdb --pgdata="$cluster.new" --username=warren --pwfile=/run/secrets/password \
		--auth-local=trust --auth-host=scram-sha-256 --encoding=UTF8 --locale=C.UTF-8 --data-checksums
	echo 'host all all all scram-sha-256' >>"$cluster.new/pg_hba.conf"
	sync "$cluster.new/pg_hba.conf"
	mv "$cluster.new" "$cluster"
	sync "${cluster%/*}"
fi

# Each of Warren's processes opens up to 17 connections, so this is room for 20 runners.
exec postgres -D "$cluster" -c listen_addresses='*' -c unix_socket_directories=/tmp -c max_connections=400 "$@"
