name: Toolchain
description: Node, Rust and their caches. The build scripts install the WebAssembly tools themselves.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
        cache: npm
    - uses: ./.github/actions/rust
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/rowcall
          ~/.cargo/registry
          target
        key: ${{ github.workflow }}-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
        restore-keys: ${{ github.workflow }}-${{ runner.os }}-
