name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: mambaorg/micromamba:2-debian12-slim
      options: --user root
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run
  action:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          path: fixtures/valid
          fail-on: warning
          smoke: "true"
