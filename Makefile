PYTHON ?= python3
BIN := .venv/bin
NO_TOKEN := 3

.PHONY: run test test-training train lint benchmark soak translations

# With no token, the terminal answers instead.
run: .venv/runs
	@$(BIN)/foodpair run || { [ $$? = $(NO_TOKEN) ] \
		&& printf '\nMeanwhile, type an ingredient here. Ctrl-D ends.\n' && $(BIN)/foodpair pair -; }

test: .venv/tests
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-training: .venv/trains
	$(BIN)/pytest -m training tests/engine/reader/test_training.py

train: .venv/trains
	$(BIN)/python -m engine.build.reader

lint: .venv/trains
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/benchmarks
	$(BIN)/python -m benchmarks

soak: .venv/tests
	$(BIN)/python -m benchmarks.soak

translations: .venv/tests
	$(BIN)/pybabel -q compile -d data/languages

.venv/runs: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@touch $@

.venv/trains: engine/build/reader/requirements.txt .venv/tests
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

.venv/tests .venv/benchmarks: .venv/%: %/requirements.txt .venv/runs
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
