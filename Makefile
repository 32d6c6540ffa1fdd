PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
STATIC := src/snugfit/web/static
LIBRARIES := src/snugfit/web/libraries
# The tests start many processes, which would each compile Numba's Python afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: libraries demo test bounds-check coverage lint lint-scripts format-scripts wheel-check lowest-check bench soak pictures clean

demo: .venv/ready
	$(BIN)/snugfit solve y-cube lits-example hooks-11 numbers1

test: .venv/ready
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

bounds-check: .venv/ready
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q tests/engines --ignore tests/engines/test_compiling.py

coverage: .venv/ready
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

# Installing fetches these too. This is for a checkout that borrows another's environment.
libraries:
	$(BIN)/uv tool run -q "hatchling>=1.27,<2" build --hooks-only --target wheel

wheel-check: .venv/ready
	PYTHON=$(PYTHON) bash .ci/wheel-check

lowest-check: .venv/ready
	PYTHON=$(PYTHON) bash .ci/lowest-check

bench: .venv/ready
	$(BIN)/uv pip install -q -p .venv --group bench
	$(BIN)/python -m benchmarks $(ONLY)

soak: .venv/ready
	$(BIN)/python -m benchmarks.generating

pictures: .venv/ready
	$(BIN)/python docs/make_pictures.py

clean:
	rm -rf .venv node_modules build dist $(LIBRARIES)

# No lock file is kept, since it would name the registry that it came from.
node_modules/.ready: package.json
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

.venv/ready: pyproject.toml hatch_build.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q "uv>=0.7,<1"
	$(BIN)/uv pip install -q -p .venv -e . -r pyproject.toml --all-extras --group dev \
		--reinstall-package snugfit
	touch $@
