name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all-modules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - name: Download the nested modules' libraries, so that they are tested too
        run: |
          go -C donburiai mod download
          go -C donburiai/example mod download
      - run: bash .ci/run

  # Users' builds ignore replace lines, so donburiai must also work with the root version that it requires.
  as-a-dependency:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: donburiai
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.25"
          cache-dependency-path: donburiai/go.sum
      - run: go mod edit -dropreplace github.com/noumiso/noumiso
      - run: go build -mod=mod ./...
