PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint gallery benchmarks

demo: .venv/.base
	$(BIN)/linkgraph cluster sample_sites/garden -o clusters.svg
	@echo "Open clusters.svg to see the picture."

test: .venv/.test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -q

lint: .venv/.test .venv/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome check --error-on-warnings
	npx tsc

gallery: .venv/.test
	$(BIN)/python docs/gallery.py

benchmarks: .venv/.bench
	$(BIN)/python benchmarks/run.py $(ARGS)

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable .
	touch $@

.venv/.%: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable ".[$*]"
	touch $@
