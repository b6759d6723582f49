# shellcheck shell=bash
# A local model under llama.cpp, for scripts/run and scripts/test-live.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# docs/local-model.md says why this one.
default_model=unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf

# find_model prints the path of the GGUF file that LOCAL_MODEL names, with
# llama.cpp installed to serve it, or says why not. Both are large, so neither
# is fetched until the other is known to be within reach.
find_model() {
	local model=${LOCAL_MODEL:-$default_model}
	model=${model/#\~\//${HOME:-}/}
	if [[ -f $model ]]; then
		"$root/scripts/install" llama && echo "$model"
	elif [[ $model == [./]* || $model != */*/* ]]; then
		say "LOCAL_MODEL is \"$model\", which is neither a file nor of the form OWNER/REPOSITORY/FILE."
		return 1
	else
		"$root/scripts/download" --check "$model" && "$root/scripts/install" llama && "$root/scripts/download" "$model"
	fi
}

# serve_model FILE [FLAG...] starts llama-server on a free loopback port, and
# exports the variables that make it Warren's model.
serve_model() {
	local name log=$root/.tools/llama-server.${0##*/}.log key watcher url
	name=$(basename "$1" .gguf)
	key=$(random_secret)
	"$root/scripts/install" curl || return
	mkdir -p "${log%/*}"
	: >"$log"
	say "Starting $name with llama.cpp. Its log is $log."

	# In a process group of its own, the server is spared Ctrl-C, and so outlasts
	# a Warren that is finishing up.
	set -m
	LLAMA_API_KEY=$key watch_server --model "$1" --alias "$name" "${@:2}" </dev/null >>"$log" 2>&1 &
	watcher=$!
	disown "$watcher"
	set +m

	until url=$(grep -m 1 -oE 'http://127\.0\.0\.1:[1-9][0-9]*' "$log") &&
		curl --fail --silent --noproxy '*' --output /dev/null "$url/health"; do
		if ! kill -0 "$watcher" 2>/dev/null; then
			say "llama-server stopped: $(grep -i -m 1 error "$log" || tail -n 1 "$log")"
			return 1
		fi
		sleep 0.2
	done
	export WARREN_MODEL=llamacpp:$name LLAMACPP_BASE_URL=$url/v1 LLAMACPP_API_KEY=$key
}

# watch_server runs llama-server for as long as the script's process lives,
# whatever that process becomes by exec and however it dies.
watch_server() {
	# --jinja turns on tool calls. Left alone, the server would reserve memory for
	# the model's longest context, and keep 8 GB of old prompts besides.
	LLAMA_ARG_CTX_SIZE=${LLAMA_ARG_CTX_SIZE:-16384} \
		llama-server --host 127.0.0.1 --port 0 --jinja --parallel 1 --cache-ram 0 "$@" &
	local server=$!
	while kill -0 $$ 2>/dev/null; do
		kill -0 "$server" 2>/dev/null || return 0
		sleep 1
	done
	kill "$server"
	wait
}
