# Sourced by every script: moves to the checkout, and finds the tools that scripts/setup installs.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TOOLS="$PWD/.tools"
export PATH="$PATH:$TOOLS/wasm/bin:$TOOLS/node/bin:$TOOLS/lint/bin"

# Runs a command with this checkout's wasm tools first, and a build folder apart from the native one.
wasm() {
  PATH="$TOOLS/wasm/bin:$PATH" CARGO_TARGET_DIR="$PWD/target/web" "$@"
}
