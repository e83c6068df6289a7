#!/usr/bin/env bash
# Makes the crates to publish, in target/crates/. They carry site/ as a bundle, so installing them needs no Node.
# The bundle exists only in a staged copy: one left in a checkout would hide edits to site/.
# Arguments go to cargo in place of `package`, as in `scripts/package.sh publish`.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/target/crates
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

git ls-files -z | tar --null --files-from - -cf - | tar -xf - -C "$stage"
cd "$stage"
npm ci --omit=dev --ignore-scripts --no-audit --no-fund
node site/bundle.mjs "$stage/site" "$stage/bundle"
cat > build.rs <<'RUST'
//! Points at the bundle of `site/` that this package carries.

fn main() {
    println!("cargo::rustc-env=TICKBOOK_BUNDLE={}/bundle", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-env=TICKBOOK_SOURCES={}", env!("CARGO_PKG_VERSION"));
    println!("cargo::rerun-if-changed=bundle");
}
RUST
for game in games/*/; do cp LICENSE-* "$game"; done

cargo "${@:-package}" --workspace --locked --no-verify --target-dir target
rm -rf "$out"
mkdir -p "$out"
find target/package -maxdepth 1 -name '*.crate' -exec cp {} "$out" \;
ls "$out"
