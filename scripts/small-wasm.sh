# The settings that keep the page's wasm within its size budget. Source this before cargo or Trunk.

# The standard library is compiled with the crate: for size, and with no panic messages. These options are not
# stable yet, which is safe only because the version of Rust is pinned.
export RUSTC_BOOTSTRAP=1
export CARGO_UNSTABLE_BUILD_STD=std,panic_abort
export CARGO_UNSTABLE_BUILD_STD_FEATURES=optimize_for_size

# Many small functions that are alike compress better than a few large ones. So no function with a stack frame
# is inlined, and bundle/split.js has wasm-opt sort them by name. The splitter needs the relocations.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-Zunstable-options -Cpanic=immediate-abort -Cllvm-args=--inline-max-stacksize=0 -Clink-arg=--emit-relocs"
