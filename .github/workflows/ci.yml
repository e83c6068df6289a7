name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # Ubuntu's apt has neither Chromium nor Firefox ESR, so the runner's own are used. The script installs WebKit.
      - run: CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) .ci/run
