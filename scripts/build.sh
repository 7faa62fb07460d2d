#!/usr/bin/env bash
# Builds the static site into dist/. Run it through `make dist`, which provides the tools.
set -euo pipefail

# Panic messages hold paths, which should not be those of the machine that builds.
export RUSTFLAGS="${RUSTFLAGS:-} --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates"

trunk build
cargo rustc --locked --lib --crate-type cdylib --target wasm32-unknown-unknown --profile engine --features bindings
wasm-bindgen --target web --out-dir dist/engine "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/engine/zscope.wasm"
node scripts/wasm/finish.js

npx esbuild dist/engine/zscope.js --minify --keep-names --allow-overwrite --log-level=warning --outfile=dist/engine/zscope.js
# So that Node takes zscope.js for an ES module wherever the folder is copied to.
echo '{ "type": "module" }' >dist/engine/package.json

node scripts/bundle.js
