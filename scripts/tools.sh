# shellcheck shell=bash
# Finds or installs the tools that the other scripts need. Each function is quick when its tools are there.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=${HOPLITE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hoplite}

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
# Compiling cargo-leptos needs a newer Rust than Hoplite does.
CARGO_LEPTOS_RUST_VERSION=1.96
CARGO_LEPTOS_VERSION=0.3.11
# The tool must be the same version as the crate.
WASM_BINDGEN_VERSION=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' "$ROOT/Cargo.toml")
# Debian 12 has this wasm-opt. The flags in Cargo.toml suit it and later versions.
WASM_OPT_VERSION=108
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

# Puts conda-forge's Rust on PATH. This is the last resort, for a machine on which rustup cannot help.
use_rust_from_conda() {
  local version=$CARGO_LEPTOS_RUST_VERSION.0
  local prefix=$TOOLS/rust-$version
  if [ ! -e "$prefix/.complete" ]; then
    has micromamba || return 1
    say "Installing Rust $version from conda-forge into $prefix"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
      "rust=$version" "rust-std-$WASM_TARGET=$version" >&2 || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# need_compilers RUST_VERSION: a C compiler, and a Rust at least that new with the WebAssembly target.
need_compilers() {
  local wanted=$1
  has cc || fail "a C compiler is needed: install build-essential (Debian), or run xcode-select --install (macOS)."
  if at_least "$wanted" rustc --version; then
    has_wasm_target || { has rustup && rustup target add $WASM_TARGET >&2; } || use_rust_from_conda ||
      fail "Rust's WebAssembly target is needed. Add it with: rustup target add $WASM_TARGET"
  else
    use_rust_from_conda || fail "Rust $wanted or newer is needed. Get it from https://rustup.rs, or run: rustup update"
  fi
}

# build_release PACKAGE: leaves the package's binary in target/release.
build_release() {
  (cd "$ROOT" && cargo build --locked --release --package "$1" --target-dir target)
}

# cargo_install CRATE VERSION FLAG...: a debug build, which takes half as long to compile and is fast enough.
cargo_install() {
  say "Compiling $1 $2 into $TOOLS/tools. This happens once."
  # A build folder of its own keeps this build from locking the project's.
  (cd / && env -u CARGO_TARGET_DIR CARGO_PROFILE_DEV_DEBUG=false \
    cargo install "$1" --version "$2" --locked --debug --root "$TOOLS/tools" "${@:3}" >&2)
}

need_wasm_opt() {
  at_least $WASM_OPT_VERSION wasm-opt --version || { from_apt binaryen && at_least $WASM_OPT_VERSION wasm-opt --version; } ||
    fail "wasm-opt $WASM_OPT_VERSION or newer is needed: install the package binaryen."
}

need_cargo_leptos() {
  export PATH=$TOOLS/tools/bin:$PATH
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $WASM_BINDGEN_VERSION" ] ||
    cargo_install wasm-bindgen-cli "$WASM_BINDGEN_VERSION" --bin wasm-bindgen --no-default-features
  at_least $CARGO_LEPTOS_VERSION cargo-leptos --version ||
    cargo_install cargo-leptos $CARGO_LEPTOS_VERSION --features no_downloads
}

# The headless shell comes first, since it opens a page sooner than the full browser.
find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium-headless-shell chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    [ -n "$name" ] && command -v "$name" && return
  done
  return 1
}

# An older Firefox lacks commands that Playwright sends.
find_firefox() { at_least 153 firefox-esr --version && command -v firefox-esr; }

# Playwright and Chromium, for the browser tests.
need_chromium() {
  local end2end=$ROOT/end2end
  at_least 20 node --version || fail "the browser tests need Node.js 20 or newer: see https://nodejs.org"
  if [ ! "$end2end/node_modules/.package-lock.json" -nt "$end2end/package-lock.json" ]; then
    say "Installing Playwright and the linters with npm"
    (cd "$end2end" && npm ci --no-audit --no-fund >&2)
  fi
  CHROMIUM=$(find_chromium) || { from_apt chromium-headless-shell fonts-liberation && CHROMIUM=$(find_chromium); } ||
    fail "the browser tests need Chromium or Chrome: install one, or set CHROMIUM to its path."
  export CHROMIUM
}

# Unpacks Debian's nginx into the tools folder. Installing the package would also start it as a service.
unpack_nginx() (
  has apt-get && mkdir -p "$TOOLS/nginx" && cd "$TOOLS/nginx" || return 1
  say "Unpacking Debian's nginx into $TOOLS/nginx"
  # A new machine may have no list of packages yet, which installing nothing fetches.
  { apt-get download -qq nginx || { from_apt && apt-get download -qq nginx; }; } >&2 2>/dev/null &&
    dpkg-deb --extract nginx_*.deb . && rm nginx_*.deb
)

find_nginx() {
  local path
  for path in "${HOPLITE_NGINX:-}" nginx /usr/sbin/nginx "$TOOLS/nginx/usr/sbin/nginx"; do
    [ -n "$path" ] && "$path" -v 2>/dev/null && command -v "$path" && return
  done
  return 1
}

# nginx and openssl, for the test of the manual's reverse proxy.
need_nginx() {
  if { has openssl || from_apt openssl; } && { HOPLITE_NGINX=$(find_nginx) || { unpack_nginx && HOPLITE_NGINX=$(find_nginx); }; }; then
    export HOPLITE_NGINX
  elif has apt-get; then
    fail "the browser tests need nginx and openssl: install them, or set HOPLITE_NGINX to nginx's path."
  else
    say "No nginx on this machine, so the test of the reverse proxy is skipped. HOPLITE_NGINX can name one"
  fi
}

need_browsers() {
  need_chromium
  need_nginx
  if FIREFOX=${FIREFOX:-$(find_firefox)} || { from_apt firefox-esr && FIREFOX=$(find_firefox); }; then
    export FIREFOX
  else
    say "No recent firefox-esr on this machine, so the main journeys run in Chromium only. FIREFOX can name another"
  fi
}
