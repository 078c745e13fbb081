# Each target sets up what it needs in .venv/. Prerequisites: Python 3.15+, Node 26+, make.
PYTHON ?= python3
BIN := .venv/bin
# Most of torch is never imported, and compiling all of it to bytecode takes a minute.
INSTALL := $(BIN)/pip install --quiet --no-compile
TORCH := torch==2.16.0

.PHONY: serve build precompute test test-all lint format test-browsers bench

serve: .venv/.site
	$(BIN)/manyfits serve $(if $(PORT),--port $(PORT))

build: .venv/.site
	$(BIN)/manyfits build

precompute: .venv/.precompute
	$(BIN)/precompute

test: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow"

test-all: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome ci
	npx tsc

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	npx biome check --write

test-browsers: .venv/.dev
	$(BIN)/pytest tests/browsers

bench: .venv/.dev
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks

.venv/.site: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/.precompute: .venv/.site
	$(INSTALL) $(TORCH) --editable ".[precompute]"
	touch $@

# torchsort compiles against the installed torch. If it sees nvcc, it tries CUDA even for a CPU torch.
.venv/.dev: .venv/.precompute
	$(INSTALL) $(TORCH) --editable ".[precompute,cluster,dev]"
	PATH="$$(echo "$$PATH" | tr : '\n' | while read -r d; do [ -x "$$d/nvcc" ] || printf %s: "$$d"; done)" \
		$(INSTALL) --no-build-isolation torchsort==0.1.10
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
