# Checks the lessons on every push and pull request, and publishes the default branch to GitHub Pages.
# Turn Pages on once: Settings, Pages, Source, "GitHub Actions".
name: Lessons

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      # Node decides the outputs that depend on the engine, so name the version that you write with.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        id: tickbook
        with:
          path: ~/.cargo/bin/tickbook
          key: tickbook-0.1.0-${{ runner.os }}
      # Until tickbook is on crates.io, write `cargo install --locked --git URL` here, with the address of its repository.
      - if: steps.tickbook.outputs.cache-hit != 'true'
        run: cargo install --locked tickbook --version 0.1.0
      - if: hashFiles('package-lock.json') != ''
        run: npm ci
      - run: tickbook check --format github
      - run: tickbook build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          # A lesson may link to a file in a folder such as `.gitbook/`.
          include-hidden-files: true

  publish:
    needs: check
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: pages
