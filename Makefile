PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: catalogue install test test-slow lint bench clean

catalogue: install
	$(BIN)/levelsmith build

install: $(VENV)/.installed

test: $(VENV)/.installed-dev
	$(PYTEST) -m "not slow" $(TESTS)

test-slow: $(VENV)/.installed-dev
	$(PYTEST) -m slow $(TESTS)

lint: $(VENV)/.installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

# For ratios, name the peers: make bench RUSH_PEER=... BUILD_PEER=... TETRAVEX_PEER=...
bench: install
	$(BIN)/python scripts/bench_sweep.py $(if $(RUSH_PEER),--peer "$(RUSH_PEER)")
	$(BIN)/python scripts/bench_build.py $(if $(BUILD_PEER),--peer "$(BUILD_PEER)")
	$(BIN)/python scripts/bench_tetravex.py $(if $(TETRAVEX_PEER),--peer "$(TETRAVEX_PEER)")
	node scripts/bench_hint.js

clean:
	rm -rf $(VENV) node_modules work

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dask,dev]'
	@touch $@ $(VENV)/.installed

node_modules: package-lock.json
	npm ci --silent
	@touch $@
