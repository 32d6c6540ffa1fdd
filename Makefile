PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
STATIC := src/snugfit/web/static
BUILT := src/snugfit/web/libraries src/snugfit/pictures/fonts src/snugfit/kernels/native/compiled
PAGE_TESTS := $(BIN)/pytest -q -n 2 --dist loadfile -m page tests/web
TARGETS ?= linux-x86_64 linux-arm64 windows-x86_64 macos-arm64 macos-x86_64 pyodide
# The tests start many processes, which would each compile their Python afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo kernels test page-test bounds-check coverage lint lint-scripts format-scripts wheels \
	site browser-check wheel-check lowest-check platform-check bench soak pictures clean

demo: .venv/installed
	$(BIN)/python -m building
	$(BIN)/snugfit solve y-cube lits-example hooks-11 numbers1

# Only those that have changed are compiled again.
kernels: .venv/ready
	$(BIN)/python -m building --every-path

test: kernels
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile -m "not page"

page-test: kernels
	$(PAGE_TESTS)

bounds-check: .venv/ready
	$(BIN)/python -m building --check-bounds --into build/checked
	SNUGFIT_KERNELS=$(CURDIR)/build/checked $(BIN)/pytest -q tests/engines

coverage: kernels
	$(BIN)/coverage run -m pytest -q
	$(BIN)/coverage combine -q
	$(BIN)/coverage report

lint: .venv/ready lint-scripts
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: node_modules/.ready
	$(NODE_BIN)/eslint $(STATIC)
	$(NODE_BIN)/tsc
	$(NODE_BIN)/prettier --check $(STATIC)

format-scripts: node_modules/.ready
	$(NODE_BIN)/prettier --write --log-level warn $(STATIC)

wheels: .venv/installed
	for target in $(TARGETS); do \
		SNUGFIT_TARGET=$$target $(BIN)/hatchling build --target wheel || exit; \
	done

site: .venv/installed
	$(MAKE) wheels TARGETS=pyodide
	$(BIN)/python -m building.site

browser-check: page-test site
	SNUGFIT_TEST_BROWSER=firefox $(PAGE_TESTS)
	SNUGFIT_TEST_SITE=dist/site $(PAGE_TESTS)
	SNUGFIT_TEST_SITE=dist/site SNUGFIT_TEST_BROWSER=firefox $(PAGE_TESTS)

platform-check: wheels node_modules/.ready
	bash .ci/platform-check

wheel-check: wheels
	PYTHON=$(PYTHON) bash .ci/wheel-check

lowest-check: wheels
	PYTHON=$(PYTHON) bash .ci/lowest-check

bench: kernels
	$(MAKE) wheels TARGETS=linux-$(subst aarch64,arm64,$(shell uname -m))
	$(BIN)/uv pip install -q -p .venv --group bench
	$(BIN)/python -m benchmarks $(ONLY)

soak: kernels
	$(BIN)/python -m benchmarks.generating

pictures: kernels
	$(BIN)/python docs/make_pictures.py

clean:
	rm -rf .venv node_modules build dist $(BUILT)

# No lock file is kept, since it would name the registry that it came from.
node_modules/.ready: package.json
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

# The build's tools stay in the environment, so that an edited kernel can be compiled again.
.venv/installed: pyproject.toml building/libraries.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q "uv>=0.7,<1"
	$(BIN)/python -m building.requirements | $(BIN)/uv pip install -p .venv -r -
	$(BIN)/python -m building
	$(BIN)/uv pip install -q -p .venv -e ".[web]" --no-build-isolation-package snugfit \
		--reinstall-package snugfit
	touch $@

.venv/ready: .venv/installed
	$(BIN)/uv pip install -q -p .venv -r pyproject.toml --all-extras --group dev
	touch $@
