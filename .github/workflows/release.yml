# A tag such as v0.1.0 makes a GitHub release with a binary for each platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary may need a glibc as new as the one that it was built with, and Debian 12's is older than Ubuntu's.
          - { os: ubuntu-24.04, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "rust:1-bookworm", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: tickbook${{ matrix.suffix }}
      NAME: tickbook-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: cargo build --release --locked
      - name: Try it
        run: |
          "target/release/$BINARY" init demo
          "target/release/$BINARY" build demo/lessons
          "target/release/$BINARY" check
      - name: Pack it
        run: |
          mkdir "$NAME"
          cp "target/release/$BINARY" README.md LICENSE-* "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: "*.tar.gz"

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum -- *.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes -- *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
