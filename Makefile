# Every target sets up what it needs in .venv. To choose the Python that makes it: make test PYTHON=python3.12
PYTHON ?= $(shell command -v python3.11 >/dev/null && python3.11 -c '' 2>/dev/null && echo python3.11 || echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: help demo test lint bench faults fuzz weights pins

help:
	@echo "make demo   watch robots play a game by mail"
	@echo "make test   run the tests, on real servers that they start for themselves"
	@echo "make lint   check style, types and the layers of imports"
	@echo "make bench  time Turnpost beside its peers, in about 20 minutes (ONLY=replay for one trial)"
	@echo "make faults play games on real servers while their parts die (SEED=N to repeat a run's faults)"
	@echo "make fuzz   fuzz what is read from outside (ONLY=mail for one target, SECONDS=N for each)"
	@echo "make weights fit the order reader's networks to the kept messages again, in over an hour (ONLY=changes for one pair)"
	@echo "make pins   pin the dependencies in pyproject.toml again (UPGRADE=1 for their newest versions)"

demo: .venv/runtime-installed
	@$(BIN)/turnpost demo

test: .venv/dev-installed
	@$(BIN)/python -m tests.servers.install
	$(BIN)/pytest --numprocesses 2 -ra

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench-installed
	@$(BIN)/python -m tests.servers.install
	$(BIN)/python -m benchmarks $(ONLY)

faults: .venv/dev-installed
	@$(BIN)/python -m tests.servers.install
	$(BIN)/python -m tests.faults $(if $(SEED),--seed $(SEED))

fuzz: .venv/fuzz-installed
	$(BIN)/python -m tests.fuzz $(ONLY) $(if $(SECONDS),--seconds $(SECONDS))

weights: .venv/train-installed
	$(BIN)/python -m training $(ONLY)

pins: | $(BIN)/pip
	@$(INSTALL) uv
	$(PIN) $(if $(UPGRADE),--upgrade) --output-file requirements.txt
	$(PIN) $(if $(UPGRADE),--upgrade) --output-file requirements-dev.txt --extra dev --constraints requirements.txt

# The target is pip, not python: where Debian's python3-venv is missing, venv fails after it has linked python.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Turnpost needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)." \
			"Install one, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python3.11" >&2; exit 1; }
	$(PYTHON) -m venv .venv

# The constraint pins the build backend too, which pip fetches into an environment of its own.
.venv/runtime-installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Turnpost into .venv"
	@$(INSTALL) --requirement requirements.txt
	@PIP_CONSTRAINT=requirements-dev.txt $(INSTALL) --no-deps --editable .
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/runtime-installed
	@echo "Installing the test and lint tools into .venv"
	@$(INSTALL) --requirement requirements-dev.txt
	@touch $@

# Apart from the rest, since atheris has wheels for few platforms, PyTorch is huge, and a peer of the benchmarks is
# under the AGPL.
.venv/bench-installed .venv/fuzz-installed .venv/train-installed: .venv/%-installed: .venv/dev-installed
	@echo "Installing the $* tools into .venv"
	@PIP_CONSTRAINT=requirements-dev.txt $(INSTALL) --editable '.[$*]'
	@touch $@
