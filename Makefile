# Every target sets up what it needs in .venv. Only Python 3.11 to 3.14 and make are required.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test leak-check lint test-slow format install

demo: .venv/has-embedded
	$(BIN)/greenwhite demo

test: .venv/has-test
	$(BIN)/pytest -n auto --maxprocesses 4

# A strict build of synthetic patients, then every test that plants or hunts a leak.
leak-check: .venv/has-test
	$(BIN)/greenwhite synth --admissions 500 --workspace outputs/leak-check
	$(BIN)/greenwhite build --strict --mimic outputs/leak-check/synthetic --workspace outputs/leak-check
	$(BIN)/pytest -n auto --maxprocesses 4 -m gate

lint: .venv/has-lint .venv/has-embedded
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint warehouse/models warehouse/tests/gates

# Installs the wheel elsewhere, and downloads and runs small models, some of them with torch.
test-slow: .venv/has-test-slow
	$(BIN)/pytest -n auto --maxprocesses 2 -m 'slow and not gate'

format: .venv/has-lint
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

install: .venv/has-embedded

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and \
		"greenwhite needs Python 3.11 to 3.14. Name one: make PYTHON=python3.11 ...")'
	@$(PYTHON) -c 'import platform as p, sys; sys.exit((p.system(), p.machine()) == ("Darwin", "x86_64") and \
		"On a Mac, greenwhite needs Apple silicon and an arm64 Python: LanceDB has no Intel build.")'
	$(PYTHON) -m venv .venv

# pip compiles no editable install, and nor does Python where PYTHONDONTWRITEBYTECODE is set.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing greenwhite[$*] into .venv"
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@$(BIN)/python -m compileall -q runner
	@touch $@
