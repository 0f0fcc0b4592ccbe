name: Rust
description: The version of Rust that every workflow uses. It is fixed, so that a new lint cannot fail an old commit.

runs:
  using: composite
  steps:
    - run: |
        rustup toolchain install 1.95.0 --no-self-update --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
        rustup default 1.95.0
      shell: bash
