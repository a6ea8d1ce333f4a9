name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # Where the programs' links lead. With none, they make codes to paste.
  LEAPSTONE_SITE: ${{ vars.LEAPSTONE_SITE }}

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 sets the oldest glibc that the Linux packages run on.
          - { runner: ubuntu-latest, container: "buildpack-deps:bookworm" }
          - { runner: windows-latest, skip: --skip=nfpm }
          - { runner: macos-latest, skip: --skip=nfpm }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Let git read the checkout from inside the container
        if: matrix.container
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: dtolnay/rust-toolchain@1.95.0
      - name: Check that the tag is the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: v2.11.2
          args: release --clean --timeout 80m ${{ matrix.skip }}

      - name: Install and launch the .deb
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ./dist/*.deb xvfb xauth
          xvfb-run --auto-servernum .ci/launch-check leapstone

      - name: Unpack and launch the .exe
        if: runner.os == 'Windows'
        run: |
          7z x -ounpacked dist/*.zip
          if grep -il vcruntime140.dll unpacked/*.exe; then exit 1; fi
          pwsh -Command '(Get-Item unpacked/leapstone.exe).VersionInfo.ProductVersion' | grep -F "${GITHUB_REF_NAME#v}"
          .ci/launch-check unpacked/leapstone.exe

      - name: Unpack and launch the .app
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/*.zip unpacked
          codesign --verify --strict unpacked/Leapstone.app
          lipo unpacked/Leapstone.app/Contents/MacOS/leapstone -verify_arch arm64 x86_64
          .ci/launch-check unpacked/Leapstone.app/Contents/MacOS/leapstone

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: web/build
      - run: cd target/web && zip -r "../leapstone-${GITHUB_REF_NAME#v}-site.zip" .
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: target/*.zip
          if-no-files-found: error

  publish:
    needs: [test, package, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum leapstone* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes leapstone* SHA256SUMS
