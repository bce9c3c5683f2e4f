PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# The tests start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-postgres test-install check coverage pins

run: .venv/to-run
	@$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: .venv/to-test
	$(PYTEST)

test-postgres: .venv/to-test
	$(BIN)/python -m tests.postgres $(PYTEST)

# Installs the last commit outside the checkout, as a wheel and from git.
test-install: .venv/to-test
	$(PYTEST) tests/browser/installed.py

check: .venv/to-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

coverage: .venv/to-test
	mkdir -p reports
	-$(BIN)/ruff check > reports/ruff.txt
	-$(BIN)/mypy > reports/mypy.txt
	$(PYTEST) --cov --cov-report html:reports/coverage --cov-report term:skip-covered \
		--html reports/tests.html --self-contained-html

pins: .venv/to-test
	$(PIP) uv
	$(BIN)/uv pip compile pyproject.toml --extra postgres --group dev --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make pins" \
		--quiet --output-file requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tabletop needs Python 3.11 or later: try make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# Only what the package itself depends on, at the pinned versions.
.venv/to-run: pyproject.toml requirements.txt | $(BIN)/python
	@echo "Installing what Tabletop needs to run..."
	@$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' > $@.txt
	@$(PIP) --requirement $@.txt --constraint requirements.txt
	@touch $@

.venv/to-test: requirements.txt | $(BIN)/python
	$(PIP) --requirement requirements.txt
	@touch $@
