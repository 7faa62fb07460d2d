#!/usr/bin/env bash
# Builds the static site into dist/. Run it through `make dist`, which provides the tools.
set -euo pipefail

# The page, the embed and the command line. Trunk runs scripts/bundle.js when the wasm is ready.
(
  source scripts/small-wasm.sh
  trunk build --release
)

# The engine alone. Its panic messages hold paths, which should not be those of the machine that builds.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates"
cargo rustc --locked --lib --crate-type cdylib --target wasm32-unknown-unknown --profile engine --features bindings
wasm-bindgen --target web --out-dir dist/engine "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/engine/zscope.wasm"
wasm-opt -O2 --enable-bulk-memory --enable-nontrapping-float-to-int --strip-debug --strip-producers \
  dist/engine/zscope_bg.wasm -o dist/engine/zscope_bg.wasm
# So that Node takes zscope.js for an ES module wherever the folder is copied to.
echo '{ "type": "module" }' >dist/engine/package.json

node scripts/licences.js
