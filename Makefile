# For those without uv. The tasks themselves are in pyproject.toml.
WINDOWS := $(filter Windows_NT,$(OS))
PYTHON ?= $(if $(WINDOWS),python,python3)
BIN := .venv/$(if $(WINDOWS),Scripts,bin)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run check test lint format

run: .venv/run.stamp
	$(BIN)/outflank

check test lint format: .venv/dev.stamp
	$(BIN)/poe $@

# An old Python, such as macOS's own, must not leave a venv that a newer one would then inherit.
.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "outflank needs Python 3.11 or later: name one, as in make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# A venv that uv has made has no pip.
.venv/%.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m ensurepip >/dev/null
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter dev,$*),[dev])"
	touch $@
