# Each target sets up what it needs in .venv/. Prerequisites: Python 3.15+, Node 26+, make.
PYTHON ?= python3
BIN := .venv/bin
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
	$(BIN)/python -m benchmarks

.venv/.site: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.precompute: .venv/.site
	$(BIN)/pip install --quiet $(TORCH) --editable ".[precompute]"
	touch $@

# torchsort compiles against the installed torch. If it sees nvcc, it tries CUDA even for a CPU torch.
.venv/.dev: .venv/.precompute
	$(BIN)/pip install --quiet $(TORCH) --editable ".[precompute,cluster,dev,bench]"
	PATH="$$(echo "$$PATH" | tr : '\n' | while read -r d; do [ -x "$$d/nvcc" ] || printf %s: "$$d"; done)" \
		$(BIN)/pip install --quiet --no-build-isolation torchsort==0.1.10
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
