# The README's two lines, on the three systems. .ci/run has the other checks.
name: systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  start:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Start the course by the README's line, and by the file to double-click
        run: python .ci/start.py

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, python: python3 }
          - { system: windows-latest, python: py }
          - { system: macos-latest, python: python3 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Run the tests by the README's line
        run: ${{ matrix.python }} -m pip install --no-user --target .uv uv; .uv/bin/uv run pytest
      - name: Check that nobody needs a compiler
        if: runner.os == 'Linux'
        run: .ci/wheels
