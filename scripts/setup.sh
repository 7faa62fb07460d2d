#!/usr/bin/env bash
# Makes sure that the tools for `build`, `test` or `sites` are there. The Makefile calls it, with PATH set.
# It takes what is on PATH, if that is the pinned version; else conda-forge, if a conda client
# is there; else rustup and cargo.
set -euo pipefail

# The Makefile gives RUST_VERSION, and BINDGEN_VERSION from Cargo.lock.
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
SPLITTER_VERSION=0.2.4
NODE_MAJOR=20
REDIS_VERSION=8.8.0
SITE_PROGRAMS=(hugo=0.162.1 mdbook=0.5.2 gitea=1.25.5 actionlint=1.7.12)
TARGET=wasm32-unknown-unknown

has() { command -v "$1" >/dev/null; }

missing() {
  echo "zscope needs $1" >&2
  exit 1
}

from_conda() {
  local client action=create prefix=$ZSCOPE_CACHE/${conda_folder:-conda}
  client=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  [ -d "$prefix/conda-meta" ] && action=install
  echo "Installing $* into $prefix"
  "$client" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" && hash -r
}

from_apt() {
  has apt-get && [ "$(id -u)" = 0 ] && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# The same program, compiled to JavaScript by its makers, and slower.
binaryen_from_npm() {
  npm install --global --prefix "$ZSCOPE_CACHE/npm" --no-audit --no-fund "binaryen@$BINARYEN_VERSION.0.0"
}

from_npm() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || npm ci --prefix "$1" --include dev --ignore-scripts --no-audit --no-fund
}

# Asking must not make rustup fetch a toolchain.
has_rust() { has rustc && [[ "$(RUSTUP_AUTO_INSTALL=0 rustc --version 2>/dev/null)" == "rustc $RUST_VERSION "* ]]; }
has_rust_source() { [ -d "$(rustc --print sysroot)/lib/rustlib/src" ]; }
has_wasm_rust() { has_rust && has_rust_source && [ -d "$(rustc --print target-libdir --target "$TARGET")" ]; }
has_trunk() { has trunk && [ "$(trunk --version)" = "trunk $TRUNK_VERSION" ]; }
has_binaryen() { has wasm-opt && [[ "$(wasm-opt --version) " == "wasm-opt version $BINARYEN_VERSION "* ]]; }
has_node() { has node && [ "$(node --print 'parseInt(process.versions.node)')" -ge "$NODE_MAJOR" ]; }
has_bindgen() { has wasm-bindgen && [ "$(wasm-bindgen --version)" = "wasm-bindgen $BINDGEN_VERSION" ]; }
has_redis() { has redis-cli && has redis-server && [[ "$(redis-server --version)" == *"v=$REDIS_VERSION "* ]]; }
has_chromium() { [ -x "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; }

build_tools() {
  has_wasm_rust || from_conda "rust=$RUST_VERSION" "rust-std-$TARGET=$RUST_VERSION" "rust-src=$RUST_VERSION" ||
    { has rustup && rustup toolchain install "$RUST_VERSION" --target "$TARGET" --component clippy,rustfmt,rust-src; } ||
    missing "Rust $RUST_VERSION with its wasm target and its source. Install rustup or micromamba, and this script fetches it."
  has_node || from_conda "nodejs>=$NODE_MAJOR" || missing "Node.js $NODE_MAJOR or later on PATH."
  has_binaryen || from_conda "binaryen=$BINARYEN_VERSION" || binaryen_from_npm
  has_trunk || from_conda "trunk=$TRUNK_VERSION" ||
    cargo install trunk --version "$TRUNK_VERSION" --locked --root "$ZSCOPE_CACHE/cargo"
  has_bindgen || cargo install wasm-bindgen-cli --version "$BINDGEN_VERSION" --bin wasm-bindgen --root "$ZSCOPE_CACHE/wasm-bindgen-$BINDGEN_VERSION"
  # It cannot say its version, so cargo is asked, which does nothing if it is there.
  cargo install wasm_split_cli_support --version "$SPLITTER_VERSION" --features build-binary --locked --quiet --root "$ZSCOPE_CACHE/cargo"
  # Trunk builds offline, so the crates must be here first.
  cargo fetch --locked --quiet
  (source scripts/small-wasm.sh && cargo fetch --locked --quiet --target "$TARGET")
  from_npm .
}

need_chromium() {
  has_chromium || from_apt chromium fonts-noto-cjk fonts-noto-color-emoji ||
    missing "Chromium: run 'sudo apt-get install chromium fonts-noto-cjk fonts-noto-color-emoji', or set CHROMIUM to a Chrome executable."
}

test_tools() {
  has_redis || from_conda "redis-server=$REDIS_VERSION" ||
    missing "redis-server and redis-cli $REDIS_VERSION on PATH; other versions answer differently. With micromamba installed, this script fetches them."
  need_chromium
  has firefox-esr || has firefox || from_apt firefox-esr || missing "Firefox on PATH: run 'sudo apt-get install firefox-esr'."
  # WebKitGTK is for Linux. Elsewhere its tests are skipped.
  [ "$(uname)" != Linux ] || { has WebKitWebDriver && has Xvfb; } || from_apt webkit2gtk-driver xvfb ||
    missing "WebKit: run 'sudo apt-get install webkit2gtk-driver xvfb'."
  has mkdocs || from_conda mkdocs-material || missing "MkDocs Material on PATH: run 'pip install mkdocs-material'."
  from_npm tests/sites
}

# In a folder of their own, since Gitea brings a git that the other targets should not get.
sites_tools() {
  local program
  for program in "${SITE_PROGRAMS[@]}"; do
    compgen -G "$ZSCOPE_CACHE/sites/conda-meta/${program/=/-}-*.json" >/dev/null ||
      conda_folder=sites from_conda "${SITE_PROGRAMS[@]}" || has "${program%=*}" ||
      missing "${program/=/ } on PATH. With micromamba installed, this script fetches it."
  done
  need_chromium
  from_npm tests/recipes
}

"${1}_tools"
