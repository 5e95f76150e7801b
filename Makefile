PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Only `make lint` needs Node.
BIOME = npx --yes @biomejs/biome@2.6.12

.PHONY: run test walks lint bench pin

run: $(VENV)/.installed
	$(BIN)/python app.py

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m "not walk"

walks: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m walk

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) lint --error-on-warnings

# `make bench ONLY="browser startup"` runs some of the modules in benchmarks/.
bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

pin: $(VENV)/.installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra postgres --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make pin" --quiet -o requirements.txt

$(VENV)/.installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@
