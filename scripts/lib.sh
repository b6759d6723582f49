# shellcheck shell=bash
# What every script shares. Scripts stay within bash 3.2, which macOS ships.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/.tools/bin:$PATH

# Large downloads live outside the checkout, so that clones share them and
# deleting .data costs no second download.
cache=${XDG_CACHE_HOME:-${HOME:-$root/.tools}/.cache}/warren

# Progress goes to stderr, because some scripts answer on stdout.
say() { printf '%s\n' "$@" >&2; }

die() {
	say "$@"
	exit 1
}

has() { command -v "$1" >/dev/null; }

random_secret() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

# postgres_bin prints the folder of PostgreSQL's server programs, which Debian
# and Homebrew keep off PATH. The last one found wins.
postgres_bin() {
	local server found=
	for server in "$cache"/conda/postgres/bin/postgres \
		{/usr/local,/opt/homebrew,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin/postgres \
		/usr/lib/postgresql/*/bin/postgres "$(command -v postgres)"; do
		if [[ -x $server && -x ${server%/*}/initdb ]]; then found=${server%/*}; fi
	done
	[[ -n $found ]] && echo "$found"
}
