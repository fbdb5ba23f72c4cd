name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: false

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # The tests compare with Debian 12's tools and its Mesa, and Ubuntu has Chromium only as a snap.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 2g
      volumes:
        - /usr/local/lib/android:/android
    steps:
      - name: Make room for the builds, by removing the runner's Android SDK
        run: rm -rf /android/*
      - uses: actions/checkout@v6
        with:
          # tests/released/run takes the last release's manual from the history.
          fetch-depth: 0
          persist-credentials: false
      # Translations are compared with this version's Intl.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install the linters
        run: |
          rustup component add clippy rustfmt
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - name: Let git read a checkout that the runner's user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 120
    env:
      MESA_VERSION: 26.0.3
      # Mesa would otherwise choose Direct3D.
      GALLIUM_DRIVER: llvmpipe
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # With no GPU, Windows has only OpenGL 1.1. Tests start programs in many folders, so a DLL beside one would not do.
      - name: Install Mesa as the system's OpenGL driver
        working-directory: ${{ runner.temp }}
        shell: cmd
        run: |
          curl -fsSL --retry 3 -o mesa.7z https://github.com/pal1000/mesa-dist-win/releases/download/%MESA_VERSION%/mesa3d-%MESA_VERSION%-release-msvc.7z || exit /b 1
          7z x -omesa mesa.7z || exit /b 1
          mesa\systemwidedeploy.cmd 1
      - run: rustup default 1.95
      - run: cargo test --workspace --all-features --locked --no-fail-fast

  macos:
    # Both kinds of runner draw with Apple's software renderer, which garbles lines and textures on the Arm ones.
    runs-on: macos-15-intel
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup default 1.95
      - run: cargo test --workspace --all-features --locked --no-fail-fast
