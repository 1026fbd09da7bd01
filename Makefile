PREFIX ?= $(HOME)/.local
# A Developer ID, such as "Developer ID Application: Name (TEAM)". The default signs ad hoc.
SIGN_IDENTITY ?= -

BIN := build/bin
TOOLS := build/tools
LINT_VERSION := v2.15.0
LINTER := $(TOOLS)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(TOOLS)/actionlint
BUNDLE := build/dist/Foredeck.app
UI_MODULES := frontend/node_modules/.package-lock.json
AGENTS := app/testkit/agents/node_modules/.package-lock.json
UI := frontend/dist/index.html
UI_SOURCES := $(shell find frontend/src frontend/index.html frontend/vite.config.ts build/appicon.svg)

# A client replaces a backend with an older stamp: the commit's time, or now if the tree has changed.
BUILT := $(shell git diff --quiet HEAD 2>/dev/null && git log -1 --format=%ct || date +%s)
GO_BUILD := go build -trimpath -ldflags '-s -w -X foredeck/app/api.built=$(BUILT)'
# These packages start the built binaries, a browser or real agents.
SLOW := foredeck/app/e2e foredeck/app/desktop

ifeq ($(shell uname),Darwin)
MAC := yes
# Older ones may lack `env -0`. Left unset, the binaries would need the macOS that built them.
export MACOSX_DEPLOYMENT_TARGET := 14.0
DESKTOP_BUILD := CGO_LDFLAGS='-framework UniformTypeIdentifiers' $(GO_BUILD) -tags desktop,production
HAS_DISPLAY := $(if $(SSH_CONNECTION),,yes)
else
DESKTOP_BUILD := $(GO_BUILD) -tags desktop,production,webkit2_41
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)
endif
APP := $(if $(HAS_DISPLAY),build,cli)

.PHONY: run app build cli install demo quick test lint bench generate clean
.NOTPARALLEL:

ifeq ($(MAC)$(HAS_DISPLAY),yesyes)
run: app
	open $(BUNDLE)
else
run: $(APP)
	$(if $(HAS_DISPLAY),$(BIN)/foredeck-desktop,$(BIN)/foredeck open --print)
endif

ifdef MAC
app: build
	rm -rf $(dir $(BUNDLE))
	go run ./build/bundle $(BIN) $(BUNDLE)
	build/sign.sh "$(SIGN_IDENTITY)" $(BUNDLE)
	ditto -c -k --keepParent $(BUNDLE) $(BUNDLE:.app=.zip)
else
app:
	$(error Foredeck.app can only be built on a Mac; here, run make install)
endif

build: cli
	@build/setup.sh desktop
	$(DESKTOP_BUILD) -o $(BIN)/foredeck-desktop .

cli: $(UI)
	$(GO_BUILD) -o $(BIN)/ ./app/cmd/foredeck
	CGO_ENABLED=0 $(GO_BUILD) -o $(BIN)/ ./ptyhost/cmd/foredeck-host ./ptyhost/cmd/foredeck-hook

# Each binary is renamed into place, since the old one may be running.
install: build
	mkdir -p "$(PREFIX)/bin"
	for name in foredeck foredeck-host foredeck-hook foredeck-desktop; do \
		cp $(BIN)/$$name "$(PREFIX)/bin/.$$name" && mv -f "$(PREFIX)/bin/.$$name" "$(PREFIX)/bin/$$name" || exit; \
	done
	$(if $(MAC),,build/install-desktop.sh "$(PREFIX)")

demo: $(APP) $(AGENTS)
	go build -o $(TOOLS)/ ./app/testkit/cmd/foredeck-demo
	$(TOOLS)/foredeck-demo $(if $(HAS_DISPLAY),-window)

lint: $(UI) $(LINTER) $(ACTIONLINT)
	$(ACTIONLINT)
	$(LINTER) run --allow-parallel-runners ./...
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go vet ./...
	npm --prefix frontend run --silent lint
	npm --prefix frontend run --silent typecheck

quick: lint
	go test $(filter-out $(SLOW),$(shell go list ./...))
	npm --prefix frontend run --silent test

test: build $(AGENTS) lint
	@build/setup.sh test
	go build -o $(TOOLS)/ ./app/testkit/cmd/foredeck-world
	go test -race $(filter-out $(SLOW),$(shell go list ./...))
	npm --prefix frontend run --silent test
	go test -count=1 -p 1 $(SLOW)
	npm --prefix frontend run --silent e2e

bench: cli $(AGENTS)
	@build/setup.sh test
	go build -o $(TOOLS)/ ./app/testkit/cmd/foredeck-world
	go run ./app/bench
	npm --prefix frontend run --silent bench

generate: $(UI_MODULES)
	go test ./app/server -run OpenAPI -update
	npm --prefix frontend run --silent generate
	go generate ./...

clean:
	rm -rf $(BIN) $(TOOLS) $(dir $(BUNDLE)) frontend/dist/*

$(UI): $(UI_MODULES) $(UI_SOURCES)
	npm --prefix frontend run --silent build

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	@touch $@

$(LINTER):
	GOBIN="$(CURDIR)/$(TOOLS)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(ACTIONLINT):
	GOBIN="$(CURDIR)/$(TOOLS)" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
