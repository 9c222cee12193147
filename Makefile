PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint gallery benchmarks

demo: .venv/.base
	$(BIN)/linkgraph cluster sample_sites/garden --by communities -o clusters.svg
	@echo "Open clusters.svg to see the picture."

test: .venv/.test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -q

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: .venv/.test
	$(BIN)/python docs/gallery.py

benchmarks: .venv/.bench
	$(BIN)/python benchmarks/run.py $(ARGS)

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable .
	touch $@

.venv/.%: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable ".[$*]"
	touch $@
