# Builds the Python package. One wheel for each system serves every Python from 3.10 on.
name: Wheels
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels
          manylinux: auto
          rust-toolchain: "1.100"
      - name: Run the example on the wheel
        shell: bash
        run: |
          python -m pip install wheels/*.whl scikit-learn
          cp python/example.py "$RUNNER_TEMP"
          cd "$RUNNER_TEMP" && python example.py
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.system }}
          path: wheels
