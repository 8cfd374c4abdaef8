PYTHON ?= python3
FILE ?= examples/canals/panama.txt
BIN := .venv/bin

.PHONY: run test lint

run: .venv/installed-core
	@$(BIN)/oie extract "$(FILE)"

test: .venv/installed-test
	$(BIN)/python -m pytest

# mypy reads the package as a wheel lays it out, because setup.py maps several folders into it.
lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/lint && $(BIN)/python setup.py -q build_py --build-lib build/lint
	cd build/lint && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache modeling_oie

# The set-up talks on standard error, so `make run > facts.jsonl` holds facts alone.
.venv/installed-core: setup.py
	@$(PYTHON) -m venv .venv >&2
	@$(BIN)/pip install --quiet torch==2.13.0 >&2
	@$(BIN)/pip install --quiet --editable . >&2
	@touch $@

.venv/installed-test: .venv/installed-core
	$(BIN)/pip install --quiet --editable ".[test]"
	@touch $@
