#!/bin/sh
# Double-click this file to start the course on macOS. The first start installs it.
# On Linux, run it in a terminal.

fail() {
  [ -z "$1" ] || echo "$1"
  echo "The course stopped with an error. For help, see docs/studying.md. Press Enter to close."
  read -r _
  exit 1
}

install() {
  .uv/bin/uv sync --frozen --inexact --no-dev --no-editable "$@"
}

cd "$(dirname "$0")" || fail
[ -f pyproject.toml ] || fail "This file needs the rest of the course beside it. Move it back."
echo "Starting the course. The first time takes a few minutes, and needs the network."

[ -x .uv/bin/uv ] || python3 -m pip install --quiet --no-user --target .uv uv ||
  fail "The first start needs the network, and Python from https://www.python.org/downloads/."

# Use the network only for what is not on this computer yet.
install --offline 2>/dev/null || install || fail

.uv/bin/uv run --no-sync mlrlearn "$@" || fail
