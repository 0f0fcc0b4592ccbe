#!/usr/bin/env bash
# Downloads the command from the release $VERSION of $REPOSITORY, verifies its checksum, and gives its path.
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 2
}

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) archive=rowcall-linux-x64.tar.gz ;;
  Linux-ARM64) archive=rowcall-linux-arm64.tar.gz ;;
  macOS-X64) archive=rowcall-macos-x64.tar.gz ;;
  macOS-ARM64) archive=rowcall-macos-arm64.tar.gz ;;
  Windows-*) archive=rowcall-windows-x64.zip ;;
  *) fail "No release is built for $RUNNER_OS on $RUNNER_ARCH. Build the command, and give its path as 'rowcall'." ;;
esac

cd "$(mktemp -d "$RUNNER_TEMP/rowcall.XXXXXX")"
gh release download --repo "$REPOSITORY" --pattern "$archive" --pattern SHA256SUMS -- "$VERSION" ||
  fail "The release could not be downloaded. Use the action at a release's tag, or give one as 'version'."

# macOS has no sha256sum.
digest=$(openssl dgst -sha256 -r "$archive")
grep -qxF "${digest%% *}  $archive" SHA256SUMS || fail "$archive does not match its checksum."

case "$archive" in
  *.zip) unzip -q "$archive" ;;
  *) tar -xzf "$archive" ;;
esac
echo "rowcall=$PWD/rowcall" >> "$GITHUB_OUTPUT"
