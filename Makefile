WINDOWS := $(filter Windows_NT,$(OS))
PYTHON ?= $(if $(WINDOWS),python,python3)
BIN := .venv/$(if $(WINDOWS),Scripts,bin)
export PATH := $(CURDIR)/$(BIN):$(PATH)

PYTEST := $(BIN)/pytest -q -n 2 --dist loadfile
# These run again with every index checked, compiled for a processor with no extensions.
CHECKED := NUMBA_BOUNDSCHECK=1 NUMBA_CPU_NAME=generic
KERNEL_TESTS := tests/othello tests/stratego --ignore-glob='*/protocols/*' --ignore-glob='*/training/*'
INPUT_TESTS := tests/*/protocols tests/web/test_any_request.py tests/web/test_study_input.py -k 'any_ or study_input'

.PHONY: run check test lint format

run: .venv/run.stamp
	$(BIN)/outflank

check: lint
	$(PYTEST) -m 'not browser and not slow'

test: lint
	$(PYTEST)
	$(CHECKED) $(PYTEST) $(KERNEL_TESTS)
	$(CHECKED) $(PYTEST) $(INPUT_TESTS)

lint: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/npx tsc -p .
	$(BIN)/npx biome check --error-on-warnings

format: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff format
	$(BIN)/npx biome format --write

# An old Python, such as macOS's own, must not leave a venv that a newer one would then inherit.
.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "outflank needs Python 3.11 or later: name one, as in make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

node_modules/.package-lock.json: package-lock.json | .venv/dev.stamp
	$(BIN)/npm ci --no-audit --no-fund
