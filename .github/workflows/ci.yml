name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.command }}
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make platforms]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    container:
      # The tests compare with this release's Tiled, Godot and Chromium.
      image: debian:12
      # Docker's filter refuses `setarch -R`, which ThreadSanitizer needs on newer kernels.
      options: --init --security-opt seccomp=unconfined
    steps:
      # scripts/setup installs the rest.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ${{ matrix.command }}
