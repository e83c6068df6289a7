name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # Ubuntu's apt has neither Chromium nor Firefox ESR, so the runner's own are used. The script installs WebKit.
      - run: CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) .ci/run

  # The same tests, without the linters and the tests of the page, which do not depend on the author's system.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --no-audit --no-fund
      - run: for example in larder web; do npm ci --no-audit --no-fund --prefix examples/$example; done
      - run: cargo test --workspace --locked --no-fail-fast
      - run: npm test
      - name: Check our lessons, and those that need Python, TypeScript and a browser
        run: target/debug/tickbook check --format github lessons examples/larder/lessons examples/web/lessons
