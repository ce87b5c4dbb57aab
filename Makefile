PYTHON ?= python3
BIN := .venv/bin
NO_TOKEN := 3

.PHONY: run test lint benchmark soak translations

# With no token, the terminal answers instead.
run: .venv/runs
	@$(BIN)/foodpair run || { [ $$? = $(NO_TOKEN) ] \
		&& printf '\nMeanwhile, type an ingredient here. Ctrl-D ends.\n' && $(BIN)/foodpair pair -; }

test: .venv/tests
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/tests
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

.venv/tests .venv/benchmarks: .venv/%: %/requirements.txt .venv/runs
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
