name: CHECK

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  CHECK:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ambit/ambit@REF
        with:
          path: FOLDER
