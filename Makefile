# `make lab` and `make test` need only Python 3.11 or newer: they set up .venv on first use.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Files run in order, so that those of the browser follow each other and share one JupyterLab.
IN_PARALLEL := -n auto --dist loadfile --no-loadscope-reorder
QUICK_TESTS := tests/browser/test_first_use.py tests/execution/test_kernel_choice.py \
	tests/execution/test_operators.py tests/onnx/test_cases.py tests/views/test_pictures.py

.PHONY: lab test test-lowest lint bench backend-suite notebooks screenshot types

lab: $(VENV)/.product
	$(BIN)/ir-explorer lab $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)

# A quick part of the tests, in a second environment with the lowest versions that we declare.
test-lowest: $(VENV)/.lowest
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(VENV)/lowest
	$(BIN)/uv pip install --quiet --python $(VENV)/lowest --resolution lowest-direct --upgrade --editable '.[test]'
	$(VENV)/lowest/bin/pytest $(IN_PARALLEL) $(or $(ARGS),$(QUICK_TESTS))

lint: $(VENV)/.test $(VENV)/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

backend-suite: $(VENV)/.test
	$(BIN)/python scripts/onnx_backend_suite.py

notebooks: $(VENV)/.test
	$(BIN)/python scripts/run_notebooks.py

screenshot: $(VENV)/.test
	$(BIN)/python -m scripts.screenshot $(ARGS)

types: $(VENV)/.test
	$(BIN)/python -m scripts.page_types

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[runtime]'
	touch $@

# One stamp for each extra of pyproject.toml.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
