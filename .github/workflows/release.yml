name: Release

# A tag publishes a release. A run by hand only builds its files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          - { name: linux-x64, os: ubuntu-latest, target: x86_64-unknown-linux-gnu, static: true }
          - { name: linux-arm64, os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, static: true }
          - { name: macos-x64, os: macos-15-intel, target: x86_64-apple-darwin }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: windows-x64, os: windows-latest, target: x86_64-pc-windows-msvc, static: true }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      NAME: rowcall-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      # With the C library linked in, the command needs nothing installed.
      RUSTFLAGS: ${{ matrix.static && '-Ctarget-feature=+crt-static' || '' }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/rust
      - name: Build
        run: cargo build --release --locked --bin rowcall --target "$TARGET"
      - name: Try it on the sample, which has faults
        run: |
          status=0
          "target/$TARGET/release/rowcall" check www/sample-orders.csv || status=$?
          test "$status" = 1
      - name: Confirm that it is static
        if: runner.os == 'Linux'
        run: |
          readelf --program-headers --dynamic "target/$TARGET/release/rowcall" > target/headers.txt
          if grep -E 'INTERP|NEEDED' target/headers.txt; then exit 1; fi
      - name: Pack
        run: |
          mkdir -p target/assets
          cp LICENSE "target/$TARGET/release"
          cd "target/$TARGET/release"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../assets/$NAME.zip" rowcall.exe LICENSE
          else
            tar -czf "../../assets/$NAME.tar.gz" rowcall LICENSE
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/assets
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Confirm that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
          grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: ./.github/actions/toolchain
      - name: Build the npm tarball and the single file
        run: |
          mkdir -p "$RUNNER_TEMP/assets"
          npm pack --pack-destination "$RUNNER_TEMP/assets"
          cp dist/rowcall.html "$RUNNER_TEMP/assets"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: ${{ runner.temp }}/assets
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [command, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Write the checksums
        run: sha256sum rowcall* > SHA256SUMS
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" rowcall* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
