name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      matrix:
        system: [linux, windows]
    steps:
      - uses: actions/checkout@v5
      - run: scripts/build-portable ${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: vpfx-lint-${{ matrix.system }}
          path: dist/
