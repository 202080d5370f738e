# shellcheck shell=bash
# Finds or installs the tools that the other scripts need. Each function is quick when all is there.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=${HOPLITE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hoplite}

# cargo-leptos needs this Rust to compile; the project itself needs only 1.95.
RUST_VERSION=1.96.0
CARGO_LEPTOS_VERSION=0.3.11
# The tool must be the same version as the crate.
WASM_BINDGEN_VERSION=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' "$ROOT/app/Cargo.toml")
WASM_TARGET=wasm32-unknown-unknown

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
has() { command -v "$1" >/dev/null 2>&1; }

# at_least WANTED COMMAND...: whether the first version number that the command prints is high enough.
at_least() {
  local found
  found=$("${@:2}" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1) || return 1
  [ "$(printf '%s\n' "$1" "$found" | sort -V | head -n 1)" = "$1" ]
}

# in_background COMMAND...: runs it in a process group of its own, which is stopped if the script ends first.
BACKGROUND=()
in_background() {
  set -m
  "$@" </dev/null &
  set +m
  BACKGROUND+=("-$!")
  trap stop_background EXIT
}
stop_background() { kill -- "${BACKGROUND[@]}" 2>/dev/null || true; }

# from_conda NAME PACKAGE...: puts conda-forge packages on PATH, installing them once.
from_conda() {
  local prefix=$TOOLS/$1
  if [ ! -e "$prefix/.complete" ]; then
    has micromamba || return 1
    say "Installing ${*:2} from conda-forge into $prefix"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >&2 || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# from_apt PACKAGE...: installs Debian packages, if that needs no password.
from_apt() {
  local as_root=(env)
  has apt-get || return 1
  [ "$(id -u)" = 0 ] || as_root=(sudo --non-interactive)
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $WASM_TARGET 2>/dev/null)" ]; }

need_rust() {
  if at_least $RUST_VERSION rustc --version; then
    has_wasm_target && return
    has rustup && say "Adding the WebAssembly target" && rustup target add $WASM_TARGET >&2 && has_wasm_target && return
  fi
  from_conda "rust-$RUST_VERSION" "rust=$RUST_VERSION" "rust-std-$WASM_TARGET=$RUST_VERSION" && return
  if has rustup; then
    if ! RUSTUP_TOOLCHAIN=$RUST_VERSION RUSTUP_AUTO_INSTALL=0 has_wasm_target; then
      say "Installing Rust $RUST_VERSION beside your own, with rustup"
      rustup toolchain install $RUST_VERSION --no-self-update --target $WASM_TARGET >&2 || true
    fi
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    RUSTUP_AUTO_INSTALL=0 has_wasm_target && return
  fi
  fail "Rust $RUST_VERSION or newer is needed. Install it from https://rustup.rs, then run: rustup target add $WASM_TARGET"
}

# cargo_install CRATE VERSION FLAG...: a debug build, which takes half as long and is fast enough.
cargo_install() {
  say "Compiling $1 $2 into $TOOLS/tools. This happens once."
  (cd / && CARGO_PROFILE_DEV_DEBUG=false cargo install "$1" --version "$2" --locked --debug --root "$TOOLS/tools" "${@:3}" >&2)
}

need_compilers() {
  export PATH=$TOOLS/tools/bin:$PATH
  has cc || from_apt build-essential ||
    fail "a C compiler is needed: install build-essential (Debian), or run xcode-select --install (macOS)."
  need_rust
}

need_wasm_opt() {
  at_least 116 wasm-opt --version || from_conda binaryen binaryen || cargo_install wasm-opt 0.116.1
}

need_cargo_leptos() {
  need_wasm_opt
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $WASM_BINDGEN_VERSION" ] ||
    cargo_install wasm-bindgen-cli "$WASM_BINDGEN_VERSION" --bin wasm-bindgen --no-default-features
  at_least $CARGO_LEPTOS_VERSION cargo-leptos --version ||
    cargo_install cargo-leptos $CARGO_LEPTOS_VERSION --features no_downloads
}

find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    [ -n "$name" ] && command -v "$name" && return
  done
  return 1
}

# The ESR before this one lacks commands that Playwright sends.
find_firefox() { at_least 153 firefox-esr --version && command -v firefox-esr; }

need_browser_tools() {
  local end2end=$ROOT/end2end
  at_least 20 node --version || from_conda nodejs nodejs ||
    { from_apt nodejs npm && at_least 20 node --version; } ||
    fail "the browser tests need Node.js 20 or newer: see https://nodejs.org"
  if [ ! "$end2end/node_modules/.package-lock.json" -nt "$end2end/package-lock.json" ]; then
    say "Installing Playwright and the linters with npm"
    (cd "$end2end" && npm ci --no-audit --no-fund >&2)
  fi
  if CHROMIUM=$(find_chromium) || { from_apt chromium fonts-liberation && CHROMIUM=$(find_chromium); }; then
    export CHROMIUM
  else
    say "No Chromium on this machine; using Playwright's own"
    (cd "$end2end" && npx playwright install chromium >&2) ||
      fail "the browser tests need Chromium: install it, or set CHROMIUM to its path."
  fi
  if FIREFOX=${FIREFOX:-$(find_firefox)} || { from_apt firefox-esr && FIREFOX=$(find_firefox); }; then
    export FIREFOX
  else
    say "No recent firefox-esr on this machine, so the main journeys run in Chromium only. FIREFOX can name another"
  fi
}
