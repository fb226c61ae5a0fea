PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# `make install` keeps its own copy, so that the checkout can be moved or deleted.
PREFIX ?= $(HOME)/.local
INSTALLED := $(PREFIX)/share/pear-uno-venv

.PHONY: play demo install uninstall test lab lint bench binary pictures diagrams translations

play: $(VENV)/.has-game
	@$(BIN)/pear-uno

demo: $(VENV)/.has-game
	@scripts/demo $(abspath $(BIN)/pear-uno)

install:
	$(PYTHON) -m venv "$(INSTALLED)"
	"$(INSTALLED)/bin/python" -m pip install --quiet --constraint constraints.txt .
	mkdir -p "$(PREFIX)/bin"
	ln -sf "$(INSTALLED)/bin/pear-uno" "$(PREFIX)/bin/pear-uno"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) echo "Installed. Run: pear-uno" ;; \
	*) echo "Installed in $(PREFIX)/bin, which is not on your PATH. Add this to your shell's profile:"; \
	   echo '  export PATH="$(PREFIX)/bin:$$PATH"' ;; esac

uninstall:
	rm -rf "$(INSTALLED)" "$(PREFIX)/bin/pear-uno"

test: $(VENV)/.has-test
	$(BIN)/python -m pytest -n 4 --dist worksteal

# Needs Linux, root or user namespaces, Node, and the packages that .ci/run installs.
lab: $(VENV)/.has-test $(VENV)/.has-binary tests/lab/node_modules tests/lab/.nostr-relay/installed
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m pytest -m lab -n 3 --dist worksteal

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One benchmark of bench/, as in `make bench NAME=rooms`.
bench: $(VENV)/.has-test $(VENV)/.has-bench
	$(BIN)/python -m bench.$(or $(NAME),$(error Name one of bench/, as in: make bench NAME=rooms))

binary: $(VENV)/.has-binary
	$(BIN)/python packaging/build_binary.py

pictures: $(VENV)/.has-test $(VENV)/.has-pictures
	$(BIN)/python -m scripts.pictures

diagrams: $(VENV)/.has-game
	$(BIN)/python -m scripts.diagrams

translations: $(VENV)/.has-test
	$(BIN)/python -m scripts.translations

$(VENV)/.has-game: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("pear-uno needs Python 3.11 or newer; name one with PYTHON=...")'
	@echo "Installing into $(VENV) ..."
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) --editable .
	@touch $@

.PRECIOUS: $(VENV)/.has-%
$(VENV)/.has-%: $(VENV)/.has-game
	$(PIP) --editable '.[$*]'
	@touch $@

tests/lab/node_modules: tests/lab/package.json
	npm install --prefix tests/lab --no-package-lock --no-audit --no-fund
	@touch $@

# It only ever runs as a server, so its many dependencies stay out of our environment.
tests/lab/.nostr-relay/installed: constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --constraint constraints.txt nostr-relay
	@touch $@
