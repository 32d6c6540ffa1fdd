name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make .venv/ready && .venv/bin/playwright install --with-deps chromium
      - run: make test page-test lint bounds-check
        env:
          SNUGFIT_REQUIRE_BROWSER: 1
