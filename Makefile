# Tools that are not on PATH are installed here once, and shared by every clone.
export ZSCOPE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zscope
export BINDGEN_VERSION := $(shell sed -n '/^name = "wasm-bindgen"$$/{n;s/[^0-9.]//g;p;}' Cargo.lock)
export PATH := $(ZSCOPE_CACHE)/wasm-bindgen-$(BINDGEN_VERSION)/bin:$(ZSCOPE_CACHE)/conda/bin:$(ZSCOPE_CACHE)/cargo/bin:$(PATH)
# Through env, so that even an old make looks commands up in the PATH above.
SHELL := /usr/bin/env bash

PORT ?= 8080
SOURCES := Cargo.toml Cargo.lock Trunk.toml index.html scripts/build.sh scripts/bundle.js scripts/land.js $(shell find src www scripts/wasm -type f)

.PHONY: run dist test test-native test-js lint bench docs recording build-tools test-tools

run: dist
	node dist/cli.js serve --port $(PORT)

dist: dist/zscope-offline.html

dist/zscope-offline.html: $(SOURCES) | build-tools
	scripts/build.sh

test: test-native test-js

test-native: test-tools
	cargo test --locked

test-js: dist test-tools
	node --test --test-concurrency=1 tests/js/*.test.js
	cargo test --locked --test native differential::wasm -- --ignored

lint: dist test-tools
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --target wasm32-unknown-unknown --all-features -- -D warnings
	npx eslint .
	npx tsc
	node dist/cli.js check www/lessons

bench: dist test-tools
	for name in downloads engine paste steps labs extremes; do node scripts/bench/$$name.js || exit; done

docs: build-tools
	ZSCOPE_WRITE_DOCS=1 cargo test --locked the_docs_

recording: dist test-tools
	node scripts/recording.js

build-tools:
	@scripts/setup.sh build

test-tools: build-tools
	@scripts/setup.sh test
