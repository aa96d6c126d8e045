# Needs Python 3.11+, a JDK 17+ and a C++20 compiler. Everything else goes into .venv.

PYTHON ?= python3
# The tests start jmlcheck a thousand times, and compiling it each time would cost minutes.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The folders are listed too, so that removing a source rebuilds the kernel.
KERNEL := CMakeLists.txt $(shell find src/jmlcheck/engines/explicit/kernel)
QUEUE := casestudies/linked-queue

# The build tools stay in .venv, so that a rebuild compiles only what changed.
INSTALL := $(PIP) --no-build-isolation --config-settings=build-dir=.venv/build --editable
BUILD_REQUIRES := import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")

.PHONY: demo test test-slow lint install wheel clean

demo: install
	@echo; echo "=== A two-lock queue whose contract a producer can break ==="
	$(BIN)/jmlcheck check $(QUEUE)/broken; test $$? -eq 1
	@echo; echo "=== The same contract, on the region inside the locks ==="
	$(BIN)/jmlcheck check $(QUEUE)/corrected

test: install .venv/dev-tools.stamp
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

# These also need the system packages that .ci/run lists.
test-slow: install .venv/dev-tools.stamp
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

lint: install .venv/dev-tools.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/kernel.stamp

# One wheel for every Python from 3.11 on. On Linux, auditwheel tags it with the oldest glibc that
# it runs on. WHEEL_SOURCE may be a git URL.
WHEEL_SOURCE ?= .
WHEEL_FOLDER ?= dist
WHEEL_TOOLS := .venv/wheel-tools
wheel:
	rm -rf $(WHEEL_TOOLS)/built
	$(PYTHON) -m venv $(WHEEL_TOOLS)
	$(WHEEL_TOOLS)/bin/pip wheel --quiet --no-deps --wheel-dir $(WHEEL_TOOLS)/built $(WHEEL_SOURCE)
ifeq ($(shell uname),Linux)
	$(WHEEL_TOOLS)/bin/pip install --quiet auditwheel patchelf
	PATH="$(CURDIR)/$(WHEEL_TOOLS)/bin:$$PATH" \
		auditwheel repair --wheel-dir $(WHEEL_FOLDER) $(WHEEL_TOOLS)/built/*.whl
else
	mkdir -p $(WHEEL_FOLDER) && cp $(WHEEL_TOOLS)/built/*.whl $(WHEEL_FOLDER)
endif

clean:
	rm -rf .venv

.venv/build-tools.stamp: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("jmlcheck needs Python 3.11+: try make PYTHON=python3.11")'
	@echo "Setting up .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -c '$(BUILD_REQUIRES)' > .venv/build-requires.txt
	@$(PIP) 'pip>=23.1' cmake ninja --requirement .venv/build-requires.txt
	@touch $@

.venv/kernel.stamp: .venv/build-tools.stamp $(KERNEL)
	@echo "Building the kernel (a minute or two, the first time)"
	@$(INSTALL) .
	@touch $@

.venv/dev-tools.stamp: pyproject.toml | .venv/kernel.stamp
	@echo "Installing the test tools"
	@$(INSTALL) '.[dev]'
	@touch $@
