#!/usr/bin/env bash
# Builds the static site into dist/. Run it through `make dist`, which provides the tools.
set -euo pipefail

# The page, the embed and the command line. Trunk runs scripts/bundle.js when the wasm is ready.
(
  source scripts/small-wasm.sh
  trunk build --release --features split
)

# The engine alone, built for speed. Left to itself, the compiler would inline and unroll it past its size budget.
# A panic is a bare trap, as in the page: nothing shows its message, and each check that can raise one is cheaper.
# SIMD, which the oldest supported browsers have, moves a member or a reply in one instruction.
(
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
  export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-Zunstable-options -Cpanic=immediate-abort -Ctarget-feature=+simd128 \
    -Cllvm-args=--inline-threshold=85 -Cllvm-args=--inlinehint-threshold=450 -Cllvm-args=--unroll-threshold=60"
  cargo rustc --locked --lib --crate-type cdylib --target wasm32-unknown-unknown --profile engine --features bindings
)
wasm-bindgen --target web --out-dir dist/engine "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/engine/zscope.wasm"
wasm-opt -O3 --partial-inlining-ifs 2 --flexible-inline-max-function-size 30 --reorder-functions-by-name \
  --enable-bulk-memory --enable-nontrapping-float-to-int --enable-simd \
  --strip-debug --strip-producers dist/engine/zscope_bg.wasm -o dist/engine/zscope_bg.wasm
# So that Node takes zscope.js for an ES module wherever the folder is copied to.
echo '{ "type": "module" }' >dist/engine/package.json

node scripts/licences.js
