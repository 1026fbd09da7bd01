name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
          # Debian, because Ubuntu's Chromium is a snap.
          - os: ubuntu-latest
            container: buildpack-deps:bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Let git use the container's checkout
        if: runner.os == 'Linux'
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*

      - name: Build the bundle and run its self-test
        if: runner.os == 'macOS'
        run: |
          make app
          build/dist/Foredeck.app/Contents/MacOS/foredeck-desktop --self-test
      - uses: actions/upload-artifact@v4
        if: runner.os == 'macOS'
        with:
          name: Foredeck
          path: build/dist/Foredeck.zip

      - name: Build and run the self-test
        if: runner.os == 'Linux'
        run: |
          make build
          build/setup.sh test
          xvfb-run dbus-run-session build/bin/foredeck-desktop --self-test

      - run: make test
