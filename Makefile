PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/arena tournament tournaments/demo.yaml

# Many tests wait on other processes, so three at a time keep two cores busy.
test: .venv/installed-for-tests
	$(BIN)/pytest --numprocesses 3 --dist loadfile

lint: .venv/installed-for-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.tune

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Arena needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

# OpenSpiel has no wheel for some systems, and its tests are then skipped.
.venv/installed-for-tests: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[test,serve,cluster,chess]'
	-$(INSTALL) --only-binary open_spiel --editable '.[openspiel]'
	@touch $@ .venv/installed

.venv/installed-for-lint: .venv/installed-for-tests
	$(INSTALL) --editable '.[lint]'
	@touch $@
