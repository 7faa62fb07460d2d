# Tools that are not on PATH are installed here once, and shared by every clone.
export ZSCOPE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zscope
export BINDGEN_VERSION := $(shell sed -n '/^name = "wasm-bindgen"$$/{n;s/[^0-9.]//g;p;}' Cargo.lock)
export RUST_VERSION := 1.96.0
# Only rustup reads this.
export RUSTUP_TOOLCHAIN := $(RUST_VERSION)
export PATH := $(ZSCOPE_CACHE)/wasm-bindgen-$(BINDGEN_VERSION)/bin:$(ZSCOPE_CACHE)/conda/bin:$(ZSCOPE_CACHE)/cargo/bin:$(ZSCOPE_CACHE)/npm/bin:$(PATH)
# Through env, so that even an old make looks commands up in the PATH above.
SHELL := /usr/bin/env bash

PORT ?= 8080
BUILD_SCRIPTS := scripts/build.sh scripts/small-wasm.sh scripts/bundle.js scripts/licences.js $(wildcard scripts/bundle/*)
SOURCES := Cargo.toml Cargo.lock .cargo/config.toml Trunk.toml index.html $(BUILD_SCRIPTS) $(shell find src www -type f)

.PHONY: run dev dist test test-native test-js test-sites lint format bench docs recording build-tools test-tools sites-tools

run: dist
	node dist/cli.js serve --port $(PORT)

dev: build-tools
	trunk serve --cargo-profile watch --dist target/dev-site --port $(PORT)

dist: dist/THIRD-PARTY-LICENSES.txt

# The build writes this file last.
dist/THIRD-PARTY-LICENSES.txt: $(SOURCES) | build-tools
	scripts/build.sh

test: test-native test-js

test-native: dist test-tools
	cargo test --locked

test-js: dist test-tools
	node --test --test-concurrency=1 tests/js/*.test.js
	cargo test --locked --test native differential::wasm -- --ignored

# Not part of `make test`: its generators are large, and slow to install.
test-sites: dist sites-tools
	PATH="$(ZSCOPE_CACHE)/sites/bin:$$PATH" node --test --test-concurrency=1 tests/recipes/*.test.js

lint: dist test-tools
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --target wasm32-unknown-unknown --all-features -- -D warnings
	npx prettier --check .
	npx eslint .
	npx tsc
	node dist/cli.js check www/lessons

format: build-tools
	cargo fmt
	npx prettier --write .

bench: dist test-tools
	for name in downloads engine paste steps notes grading labs extremes; do node scripts/bench/$$name.js || exit; done

docs: build-tools
	ZSCOPE_WRITE_DOCS=1 cargo test --locked the_docs_

recording: dist test-tools
	node scripts/recording.js

build-tools:
	@scripts/setup.sh build

test-tools: build-tools
	@scripts/setup.sh test

sites-tools:
	@scripts/setup.sh sites
