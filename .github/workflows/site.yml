# Builds the static site, tests it, and publishes it on GitHub Pages.
name: Site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: site
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make site .venv/ready
      - run: .venv/bin/playwright install --with-deps chromium
      - run: .venv/bin/pytest -q -m on_the_site tests/web
        env:
          SNUGFIT_REQUIRE_BROWSER: 1
          SNUGFIT_TEST_SITE: dist/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v4
