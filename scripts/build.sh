# shellcheck shell=bash
# The release build. It does what cargo-leptos would, which itself takes longer to compile than Hoplite.
# shellcheck source=scripts/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

SITE=$ROOT/target/site

# Builds target/release/hoplite, with the site inside it, unless that is current.
build_release() (
  cd "$ROOT" || exit
  local stamp=target/release/.hoplite-built
  if is_newer $stamp .cargo Cargo.{toml,lock} app arbiter checkers coach engine model server style public \
    target/release/hoplite; then
    return
  fi
  need_compilers
  say "Building Hoplite. $(estimate)"
  cargo fetch --locked --quiet --target "$(rustc --print host-tuple)" --target $WASM_TARGET
  # Each has stretches on one core, which the other fills. The site comes first, since it has the longest.
  in_background nice cargo build --locked --release --package server --lib --target-dir target
  local libraries=$!
  # Even with nothing to compile, optimising the wasm file takes a while.
  is_newer "$SITE/.finished" .cargo Cargo.{toml,lock} app engine model style public || build_site
  wait $libraries
  cargo build --locked --release --package server --bin hoplite --target-dir target
  require_embedded_site
  touch $stamp
)

require_embedded_site() {
  grep -qF /pieces/white-king.svg "$ROOT/target/release/hoplite" ||
    fail "the site was not embedded, since a source file is newer than it. Check the clock, and try again."
}

build_both_binaries() {
  build_release
  need_compilers
  (cd "$ROOT" && cargo build --locked --release --package engine --bin hoplite-uci --target-dir target)
}

# is_newer FILE PATH...: whether all exist, and nothing in the paths has changed since the file did.
is_newer() {
  local changed
  [ -e "$1" ] && changed=$(find "${@:2}" -newer "$1" 2>/dev/null) && [ -z "$changed" ]
}

estimate() {
  if [ -x target/release/hoplite ]; then
    echo "After a change, that takes up to four minutes on two cores."
  else
    echo "The first build takes seven to ten minutes on two cores, and less on more. Later runs start at once."
  fi
}

build_site() {
  cargo build --locked --package app --lib --features hydrate --target $WASM_TARGET --profile wasm-release \
    --target-dir target/front
  need_wasm_opt
  rm -rf "$SITE"
  cp -R public "$SITE"
  cargo run --locked --package wasm-glue --target-dir target/front -- \
    target/front/$WASM_TARGET/wasm-release/app.wasm "$SITE/pkg"
  bundle_styles >"$SITE/pkg/hoplite.css"
  # shellcheck disable=SC2046 # One argument to a line.
  wasm-opt $(wasm_opt_arguments) "$SITE/pkg/hoplite_bg.wasm" -o "$SITE/pkg/hoplite.wasm"
  rm "$SITE/pkg/hoplite_bg.wasm"
  touch "$SITE/.finished"
}

# main.css imports the other sheets, and they import none.
bundle_styles() {
  sed -n 's|^@import "\(.*\)";|style/\1|p' style/main.css | xargs cat
  grep -v '^@import' style/main.css
}

# The same that cargo-leptos is given.
wasm_opt_arguments() { sed -n '/^wasm-opt-features/,/^]/s/^ *"\(.*\)",/\1/p' Cargo.toml; }
