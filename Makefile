# Every target installs what it needs. See docs/development.md.

SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(PATH)
.NOTPARALLEL:
.PHONY: help run build test test-go test-faults test-console test-browser test-live test-docker test-kubernetes test-deploy chaos bench generate lint toolchain generators servers
.PHONY: install dist test-dist test-install test-schema fuzz audit

GENERATORS := \
	google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12 \
	google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2 \
	github.com/grpc-ecosystem/grpc-gateway/v2/protoc-gen-grpc-gateway@v2.35.0 \
	github.com/google/gnostic/cmd/protoc-gen-openapi@v0.7.1 \
	github.com/bufbuild/buf/cmd/buf@v1.76.0 \
	github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1
GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
GOVULNCHECK := golang.org/x/vuln/cmd/govulncheck@v1.11.0
NATS_SERVER := github.com/nats-io/nats-server/v2@v2.14.10

MODULES := pkg services test
PACKAGES := $(MODULES:%=./%/...)
NODE_MODULES := frontend/node_modules/.package-lock.json
MCP_SERVERS := test/mcpservers/node_modules/.package-lock.json
OPENAI_CLIENT := test/openai/node_modules/.package-lock.json
TEMPLATES := services/gateway/internal/template/builtin
CONSOLE := services/gateway/internal/console/static/dist/index.html

PREFIX ?= $(HOME)/.local
DIST ?= dist
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
COMPLETIONS := services/cmd/warren/completions

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

run: build ## Start Warren, with a local model unless a provider key is set
	@scripts/run

build: $(CONSOLE) ## Build bin/warren, with the console inside
	CGO_ENABLED=0 go build -ldflags "$$(scripts/version --ldflags)" -o bin/warren ./services/cmd/warren

install: build ## Install it and its completions under PREFIX (~/.local); takes DESTDIR
	mkdir -p "$(DESTDIR)$(PREFIX)"/{bin,share/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}}
	install -m 755 bin/warren "$(DESTDIR)$(PREFIX)/bin/warren"
	install -m 644 $(COMPLETIONS)/bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/warren"
	install -m 644 $(COMPLETIONS)/zsh "$(DESTDIR)$(PREFIX)/share/zsh/site-functions/_warren"
	install -m 644 $(COMPLETIONS)/fish "$(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/warren.fish"

dist: $(CONSOLE) ## Build archives and Debian packages into dist/; takes PLATFORMS="linux/amd64 ..."
	scripts/dist "$(DIST)" $(PLATFORMS)

ON_LINUX := $(filter Linux,$(shell uname))

test: test-go test-faults $(if $(ON_LINUX),test-schema) test-console test-browser test-dist ## Run every test that needs no model or container engine
	$(if $(ON_LINUX),,@echo "Not run: test-schema, which needs Linux.")

# The race detector needs cgo, which conda-forge's Go turns off. Every package is built with it:
# the linker may take generic code such as sync.Map from one that is not, and races are then reported that are none.
# SQLite is translated C, in which the pointer checks that come with it cost much and find nothing of Warren's.
test-go: export GOFLAGS += -gcflags=modernc.org/...=-d=checkptr=0
test-go: $(CONSOLE) servers $(OPENAI_CLIENT) ## Test the Go modules, on every backend
	@scripts/install cc curl promtool openai
	@scripts/install helm
	CGO_ENABLED=1 CC=$${CC:-gcc} scripts/with-postgres go test -race -count=1 -timeout=45m $(PACKAGES)

# By itself and without the race detector, since its runners must keep their leases.
FAULT_TESTS := CGO_ENABLED=0 scripts/with-postgres go test -tags faults -count=1 -parallel=4 ./test/faults

test-faults: $(CONSOLE) servers ## Crash a cluster of real processes, under load
	$(FAULT_TESTS) -timeout=30m $(ARGS)

chaos: $(CONSOLE) servers ## Crash it at random instead; takes FAULTS=200 and SEED=1
	$(FAULT_TESTS) -timeout=0 -v -run TestRandomFaults -faults=$(or $(FAULTS),200) -seed=$(or $(SEED),$$RANDOM)

# Whatever needs a network, such as fetching modules, comes before the part that has none.
test-schema: build ## Send generated requests, and hold the answers to the OpenAPI file; takes ROUNDS=20
	@scripts/install postgres bubblewrap schemathesis
	CGO_ENABLED=0 go test -c -tags schema -o .tools/test/schema ./test/blackbox
	CGO_ENABLED=0 WARREN_TEST_POSTGRES= scripts/offline scripts/with-postgres .tools/test/schema -test.run=TestGeneratedRequests -rounds=$(or $(ROUNDS),1) $(ARGS)

test-console: $(NODE_MODULES) ## Test the console's parts
	cd frontend && npm test

test-browser: build ## Test the console and the binary together, in a browser
	@scripts/install chromium fonts mcp openssl
	CGO_ENABLED=0 go build -o .tools/bin/fakeprovider ./test/cmd/fakeprovider
	CGO_ENABLED=0 go build -o .tools/bin/identityprovider ./test/cmd/identityprovider
	cd frontend && npm run e2e

PACKAGE_TESTS := CGO_ENABLED=0 go test -tags packages -count=1 -timeout=30m ./test/packages

test-dist: $(CONSOLE) ## Build this machine's archive, and use it outside the checkout
	$(PACKAGE_TESTS) -skip TestInstallFromAClone

test-install: toolchain ## Clone the last commit, run make install, and use that
	$(PACKAGE_TESTS) -run TestInstallFromAClone

test-live: build ## Have a real model write a file, recall a fact and try a template's checks
	@scripts/test-live

# These use only the engine and the image that their variables name, and fail without them.
test-docker: toolchain ## Test sandboxes on WARREN_TEST_DOCKER_HOST, with WARREN_TEST_SANDBOX_IMAGE
	go test -tags docker -count=1 -timeout=30m ./services/sandbox/driver/docker $(ARGS)

test-kubernetes: toolchain ## The same on WARREN_TEST_KUBECONFIG's WARREN_TEST_KUBE_CONTEXT
	go test -tags kubernetes -count=1 -timeout=30m ./services/sandbox/driver/kubernetes $(ARGS)

test-deploy: $(CONSOLE) toolchain ## Install, scale and upgrade Warren on DOCKER_HOST and on KUBECONFIG
	@scripts/install helm kubectl
	go test -tags deploy -count=1 -timeout=60m ./test/deploy $(ARGS)

fuzz: toolchain ## Fuzz each parser; takes TIME=30s and ONLY=pattern
	scripts/fuzz $(or $(TIME),30s) '$(or $(ONLY),.)' $(ARGS)

audit: $(CONSOLE) ## Look up known vulnerabilities in every Go module and npm lock file
	scripts/audit $(GOVULNCHECK) $(ARGS)

# The benchmark reads the server's CPU time, so it always starts its own.
bench: export WARREN_TEST_POSTGRES :=
bench: build ## Measure Warren beside its peers and a floor; takes ARGS="..."
	@scripts/install postgres minio bubblewrap
	@scripts/go-install $(NATS_SERVER)
	scripts/with-postgres --durable go run ./test/bench $(ARGS)

generate: generators ## Regenerate code from the protos and the SQL
	scripts/generate

lint: generators ## Lint everything, and check that generated code is current
	@scripts/install shellcheck ruff
	@scripts/go-install $(GOLANGCI_LINT)
	scripts/generate --check
	buf lint proto
	for module in $(MODULES); do go -C $$module mod tidy -diff || exit; done
	golangci-lint run --build-tags live,faults,schema,packages,docker,kubernetes,deploy $(PACKAGES)
	cd frontend && npm run lint
	cd frontend && npx prettier --config .prettierrc.json --check "../test/bench/peers/**/*.ts"
	shellcheck --external-sources --source-path=scripts scripts/* deploy/compose/*.sh charts/warren/*.sh .ci/run services/sandbox/driver/kubernetes/prepare.sh deploy/debian/{postinst,prerm,postrm} test/bench/peers/install
	ruff check --no-cache test && ruff format --no-cache --check test
	ruff check --no-cache $(TEMPLATES) && ruff format --no-cache --check --line-length 120 $(TEMPLATES)

toolchain:
	@scripts/install go node

servers: toolchain $(MCP_SERVERS)
	@scripts/install postgres pgbouncer redis minio bubblewrap sandboxed mcp
	@scripts/go-install $(NATS_SERVER)

generators: $(NODE_MODULES)
	@scripts/go-install $(GENERATORS)

$(NODE_MODULES): frontend/package.json frontend/package-lock.json | toolchain
	cd frontend && npm ci --include=dev --no-audit --no-fund

$(MCP_SERVERS): test/mcpservers/package.json test/mcpservers/package-lock.json | toolchain
	cd test/mcpservers && npm ci --include=dev

$(OPENAI_CLIENT): test/openai/package.json test/openai/package-lock.json | toolchain
	cd test/openai && npm ci --include=dev

# Folders count as sources too, so that deleting a file rebuilds.
$(CONSOLE): $(NODE_MODULES) $(wildcard frontend/*.*) $(shell find $(wildcard frontend/src frontend/public))
	cd frontend && npm run build
