name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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
        run: python scripts/run.py test --all

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, since an archive may need a glibc as new as its builder's.
          - { os: ubuntu-24.04, container: "python:3.11-slim-bookworm" }
          - { os: windows-2025 }
          - { os: macos-15 }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the app's version
        if: github.ref_type == 'tag'
        run: grep -F "__version__ = \"${GITHUB_REF_NAME#v}\"" statlearn_core/__init__.py
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.13"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build the downloads, install them elsewhere and try them
        run: python scripts/run.py bundle
      - uses: actions/upload-artifact@v7
        with:
          name: StatLearn-${{ runner.os }}-${{ runner.arch }}
          path: dist/StatLearn-*
          if-no-files-found: error

  pages:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install Qt's system libraries
        run: |
          sudo apt-get update
          python scripts/run.py libraries | xargs sudo apt-get install -y --no-install-recommends
      - name: Publish the built-in lessons
        run: |
          mkdir -p dist
          for lesson in resources/lessons/*.md; do
            page="dist/StatLearn-$(basename "$lesson" .md).html"
            python scripts/run.py "$lesson" --publish "$page" --with-answers
          done
      - uses: actions/upload-artifact@v7
        with:
          name: StatLearn-pages
          path: dist/StatLearn-*.html
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, bundle, pages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: StatLearn-*
          merge-multiple: true
      - name: Attach the downloads, the pages and their checksums
        run: |
          sha256sum StatLearn-* > SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "StatLearn ${GITHUB_REF_NAME#v}" \
              --notes "For Windows 10 (1809), macOS 14, or Linux with glibc 2.35, or newer."
          gh release upload "$GITHUB_REF_NAME" StatLearn-* SHA256SUMS.txt --clobber
