name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHONUTF8: "1"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a bundle needs its builder's glibc or newer.
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python scripts/run.py libraries | xargs sudo apt-get install -y --no-install-recommends
      - name: Lint, types and imports
        if: runner.os == 'Linux'
        run: python scripts/run.py check
      - name: Test
        run: python scripts/run.py test
      - name: Build the archive, unpack it elsewhere and run its self-test
        if: matrix.python == '3.13'
        run: python scripts/run.py bundle
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.13'
        with:
          name: StatLearn-${{ runner.os }}
          path: dist/StatLearn-*
          if-no-files-found: error
