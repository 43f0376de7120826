# Each target sets up what it needs in .venv. It takes Python 3.15 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-spark lint lint-python lint-sql format bench dbt clean

demo: $(VENV)/.installed
	$(BIN)/python examples/make_baskets.py build/baskets.parquet
	$(BIN)/sqlrules mine build/baskets.parquet --min-support 1% --out build/baskets_rules.duckdb

test: $(VENV)/.installed-dev
	rm -rf build/sql
	$(BIN)/python -m pytest --numprocesses auto $(TESTS)

test-spark: $(VENV)/.installed-dev $(VENV)/.installed-spark
	$(BIN)/python -m pytest tests/spark $(TESTS)

lint: lint-python lint-sql

lint-python: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The tests leave a rendering of each template in build/sql/. For one folder: make lint-sql SQL=results
lint-sql: $(VENV)/.installed-dev | build/sql
	$(BIN)/sqlfluff lint --processes 0 --disable-progress-bar build/sql/$(SQL)

build/sql:
	$(MAKE) test

format: $(VENV)/.installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r benchmarks/requirements.txt
	$(BIN)/python -m compileall -q sqlrules
	$(BIN)/python -m benchmarks.race

# dbt pins many packages, so it gets an environment of its own.
dbt: $(VENV)-dbt/.installed
	cd examples/dbt && "$(abspath $(VENV)-dbt)/bin/dbt" build

clean:
	rm -rf build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $(VENV)/.installed $@

$(VENV)/.installed-spark: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[spark]'
	touch $@

$(VENV)-dbt/.installed: pyproject.toml examples/dbt/requirements.txt examples/dbt/overrides.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable . -r examples/dbt/requirements.txt
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps -r examples/dbt/overrides.txt
	touch $@
