#!/usr/bin/env bash
# Cross-compiles tickbook for Windows, and runs `init`, `check`, `update`, `build` and `serve` under Wine.
# With arguments it runs those of the tests in tests/cli instead, as in `scripts/wine.sh update::`.
#
# It needs Debian's wine, wine64, gcc-mingw-w64-x86-64-win32 and curl, and `rustup target add x86_64-pc-windows-gnu`.
# WINEPATH may name a folder with Node for Windows, which many of the tests need. CARGO_FLAGS are added to cargo's.
#
# Two tests fail under Wine 8: it cannot replace a file that is open, and it gives a process its own processor time in
# place of its child's.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
out=$(realpath -m "${CARGO_TARGET_DIR:-target}")
read -ra flags <<< "${CARGO_FLAGS:-}"
flags+=(--locked --target "$target" --test cli)
cargo build "${flags[@]}"

# Without the overrides, Wine would offer to download Mono and Gecko.
export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
[ -d "$WINEPREFIX" ] || wine winecfg -v win10

# Wine 8 lacks the library from which Rust takes random numbers.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) { return RtlGenRandom(bytes, length); }
C

if [ $# -gt 0 ]; then
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine exec cargo test "${flags[@]}" -- "$@"
fi

scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"
exe=$out/$target/debug/tickbook.exe
tickbook() { wine "$exe" "$@"; }
fail() { echo "error: $1" >&2 && exit 1; }
eventually() {
  for _ in {1..300}; do "$@" && return || sleep 1; done
  fail "gave up waiting for: $*"
}

tickbook init "my course"
cd "my course"
tickbook check

# A lesson with a wrong output, and with the line endings of Windows.
printf '%s\r\n' '# Sum' '' '```js run' 'console.log(6 * 7);' '```' '' '```output' '41' '```' > lessons/sum.md
tickbook check && fail "a wrong output passed"
tickbook update
grep -qx $'42\r' lessons/sum.md || fail "the output was not rewritten"

tickbook build
grep -q '<samp>42</samp>' dist/sum.html || fail "the page lacks the output"

wine "$exe" serve --port 0 > ../serve.log &
eventually grep -q 'Serving at' ../serve.log
shows() { [[ $(curl -fsS --noproxy '*' "$(grep -om1 'http://[0-9.:]*' ../serve.log)/sum.html") == *"$1"* ]]; }
eventually shows '<samp>42</samp>'
printf '\r\nSaved again.\r\n' >> lessons/sum.md
eventually shows 'Saved again.'
echo "All five commands work under $(wine --version)."
