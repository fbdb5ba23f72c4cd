# Tests the game, and builds it for Linux, Windows, macOS and the web. Push a tag, or start it from the Actions tab.
# The archives are at the foot of the run's page.
name: Ship

on:
  push:
    tags: ["**"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          submodules: recursive
          persist-credentials: false
      - name: Check that the engine can be reached from here
        run: |
          if ! cargo metadata --format-version 1 >/dev/null; then
            echo "::error file=Cargo.toml::Cargo cannot load the game's dependencies, for the reason above." \
              'If Cargo.toml names the engine by a path that is not in this repository,' \
              'name its repository instead: engine = { git = "URL" }'
            exit 1
          fi
      - name: Install OpenGL, for tests that draw
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends libegl1 libgl1 libgl1-mesa-dri
      - run: cargo test

  build:
    name: build (${{ matrix.system }})
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # Players need a glibc at least as new as that of the container, which is Ubuntu 22.04.
          - { system: linux, runner: ubuntu-latest, container: "buildpack-deps:jammy", command: ship, archive: target/ship/*.tar.gz }
          - { system: windows, runner: windows-latest, command: ship, archive: target/ship/*.zip }
          - { system: macos, runner: macos-latest, command: ship, archive: target/ship/*.zip }
          - { system: web, runner: ubuntu-latest, command: web --zip, archive: target/web/*.zip }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - if: matrix.container
        name: Install what the container lacks
        run: |
          apt-get update
          apt-get install --yes git-lfs jq
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
        with:
          lfs: true
          submodules: recursive
          persist-credentials: false
      - name: Install the tool that comes with the game's engine
        run: |
          tool=$(cargo metadata --format-version 1 |
            jq -j 'first(.packages[] | select(.name == "engine")) | .manifest_path | rtrimstr("Cargo.toml") + "cli"')
          if [[ ! -d $tool ]]; then
            echo "::error file=Cargo.toml::This copy of the engine has no tool in $tool." \
              'Name its repository instead: engine = { git = "URL" }'
            exit 1
          fi
          cargo install --locked --path "$tool" --target-dir "$RUNNER_TEMP/tool"
      - if: matrix.system == 'web'
        run: rustup target add wasm32-unknown-unknown
      - run: cargo engine ${{ matrix.command }}
      - uses: actions/upload-artifact@v7
        with:
          path: ${{ matrix.archive }}
          # It is an archive already.
          archive: false
          if-no-files-found: error
