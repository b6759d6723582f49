#!/bin/sh
# Generates the installation's secrets, once, and gives each service those that
# it needs, in a volume that no service with other needs has.
set -eu

names="secret-key sandbox-key postgres s3 nats redis grafana"

# write FILE TEXT is whole or not at all, and on the disk before anything is encrypted with it.
write() {
	printf '%s\n' "$2" >"$1.new"
	sync "$1.new"
	mv "$1.new" "$1"
	sync "${1%/*}"
}

if [ -e /var/lib/postgresql/data/cluster ] && { [ ! -s /secrets/secret-key ] || [ ! -s /secrets/postgres ]; }; then
	echo "There is a database, but the volume 'secrets' lacks the key and the password that it was made with." \
		"No new ones were made. Restore that volume: docs/compose.md says how." >&2
	exit 1
fi

umask 077
for name in $names; do
	[ -s "/secrets/$name" ] || write "/secrets/$name" "$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
done
secret() { cat "/secrets/$1"; }

# Services run as different users, and what keeps them from each other's files is the volume.
umask 022
for service in gateway runner; do
	write "/for/$service/secret-key" "$(secret secret-key)"
	write "/for/$service/database-url" "postgres://warren:$(secret postgres)@postgres/postgres?sslmode=disable"
	write "/for/$service/blob-url" "s3://warren:$(secret s3)@warren?endpoint=http://s3:8333"
	write "/for/$service/nats-url" "nats://warren:$(secret nats)@nats:4222"
	write "/for/$service/redis-url" "redis://:$(secret redis)@redis:6379"
done
write /for/runner/sandbox-key "$(secret sandbox-key)"
write /for/sandbox/sandbox-key "$(secret sandbox-key)"
write /for/postgres/password "$(secret postgres)"
write /for/nats/nats.conf "authorization { user: warren, password: \"$(secret nats)\" }"
write /for/redis/redis.conf "requirepass $(secret redis)"
write /for/grafana/password "$(secret grafana)"
write /for/s3/s3.json '{"identities": [{
	"name": "warren", "actions": ["Admin", "Read", "Write", "List"],
	"credentials": [{"accessKey": "warren", "secretKey": "'"$(secret s3)"'"}]
}]}'
