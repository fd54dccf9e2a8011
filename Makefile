MODULE := github.com/gitlab-mcp-go/gitlab-mcp-server

# The trace exporter links gRPC, whose debug pages would keep the linker from dropping unused methods.
BUILD := -trimpath -tags grpcnotrace
BINARIES := ./cmd/gitlab-mcp-server ./cmd/gitlab-mcp-stdio ./cmd/gitlab-mcp-http

.PHONY: build server install demo help test test-race generate check-generated tidy dist pin-core release-check

build: ## Build the three server binaries into bin/
	go build $(BUILD) -o bin/ $(BINARIES)

server:
	go build $(BUILD) -o bin/ ./cmd/gitlab-mcp-server

install: ## Install the three server binaries into GOBIN (by default ~/go/bin)
	go install $(BUILD) $(BINARIES)

demo: server ## Show an MCP client at work on a GitLab in memory
	@go run -trimpath ./cmd/demo bin/gitlab-mcp-server
	@printf '\nFor other clients, or your own GitLab, see "bin/gitlab-mcp-server config". To add this demo to Claude Code:\n'
	@bin/gitlab-mcp-server config claude-code --demo 2>/dev/null

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-22s %s\n", $$1, $$2 }' Makefile

test: ## Run the tests of both modules
	go test work

# Generators, search and the long sweeps of the catalog take minutes under the detector.
RACE_PACKAGES ?= $$(go list work | grep -Ev '/(cmd/.*|openapi|search|test/(conformance|faults|grants|group|live|prompts|replay|review|safety|versions))$$')
RACE_FLAGS ?= -short

test-race: ## Run the concurrent parts under the race detector (all with RACE_PACKAGES=work RACE_FLAGS=)
	go test -race $(RACE_FLAGS) -timeout 30m $(RACE_PACKAGES)

.PHONY: test-live fuzz

test-live: ## Read from the GitLab at GITLAB_URL with GITLAB_TOKEN, and change nothing
	go test -tags live -count=1 -v -timeout 30m -run '^TestLive$$' ./test/live

FUZZTIME ?= 20s

fuzz: ## Fuzz each parser for FUZZTIME (20s)
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		echo "$$name"; go test "$${file%/*}" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s -parallel 1 || exit 1; \
	done

generate: ## Rewrite the generated files (the facts only with GitLab's specifications, see GITLAB_SPECS)
	go run ./cmd/gen facts
	go run ./cmd/gen docs
	go run ./app/internal/settings/gen

check-generated: ## Fail if a generated file is stale
	go test -run 'Fresh$$' ./cmd/gen ./app/internal/settings/gen

.PHONY: check-gateway-chars test-typescript node-modules

INSTALLED := node_modules/.package-lock.json

%/$(INSTALLED): %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

node-modules: $(addsuffix /$(INSTALLED),test/typescript test/mcpconformance test/clients test/http/signin)

check-gateway-chars: ## Check that listed text is ASCII without semicolons
	go run ./cmd/audit_gateway_chars -check

test-typescript: server test/typescript/$(INSTALLED) ## Drive the built server with the official TypeScript clients (needs Node 20)
	cd test/typescript && npm test

.PHONY: test-replicas test-mcp-conformance

test-replicas: server ## Run two replicas behind nginx on loopback (needs nginx)
	PATH="$$PATH:/usr/sbin" go test -count=1 -v -tags replicas -run Replicas ./test/http

test-mcp-conformance: server test/mcpconformance/$(INSTALLED) ## Run the official MCP conformance suite over HTTP (needs Node 22)
	cd test/mcpconformance && npm test

# The pinned core version cannot be fetched, so tidying borrows a replace directive.
tidy: ## Tidy both modules
	cd core && GOWORK=off go mod tidy
	go mod edit -replace $(MODULE)/core=./core
	GOWORK=off go mod tidy; status=$$?; go mod edit -dropreplace $(MODULE)/core; exit $$status

.PHONY: dist-check test-clients

test-clients: server test/clients/$(INSTALLED) ## Run Codex, Gemini CLI and opencode (needs Linux, Node 22)
	go test -count=1 -v -tags clients -exec $(CURDIR)/test/clients/isolate.sh ./test/clients $(CLIENTS_FLAGS)

.PHONY: test-sign-in

test-sign-in: test/clients/$(INSTALLED) test/http/signin/$(INSTALLED) ## Sign in with real clients (needs Linux, Node 22, Chromium)
	go test -count=1 -v -tags signin -exec $(CURDIR)/test/clients/isolate.sh -run '^TestSignIn' ./test/http

# GoReleaser names a bare binary only when it uploads one.
NAME_BINARIES = for built in dist/server_*/gitlab-mcp-server*; do \
		cp "$$built" "dist/$$(echo "$$built" | sed -E 's|dist/server_([a-z]+)_([a-z0-9]+).*/(gitlab-mcp-server)|\3-\1-\2|')"; \
	done

dist: packaging/$(INSTALLED) ## Build the release files into dist/ (needs GoReleaser 2, Node 22)
	goreleaser release --clean $(if $(shell git tag --points-at HEAD --list 'v*'),--skip=publish,--snapshot)
	@$(NAME_BINARIES)
	node packaging/build.mjs

dist-check: packaging/$(INSTALLED) ## Package linux-amd64 alone into dist/, then install and validate it
	GOOS=linux GOARCH=amd64 goreleaser build --clean --snapshot --single-target --id server
	@$(NAME_BINARIES)
	node packaging/build.mjs linux-amd64
	node --test packaging/packages.test.mjs

pin-core: ## Point go.mod, go.sum and go.work at the last commit that touched core
	.ci/pin-core

release-check: ## Rehearse go install and go get of main, outside the checkout
	.ci/release-check

.PHONY: bench

bench: ## Measure against a bare SDK proxy and any installed peers (Linux, see docs/benchmarks.md)
	CGO_ENABLED=0 go build $(BUILD) -ldflags '-s -w' -o bin/bench/ ./cmd/gitlab-mcp-server ./cmd/gitlab-mcp-stdio ./test/bench/...
	@$(BENCH_IN) bin/bench/bench $(BENCH_FLAGS)
