# scripts/make-venv finds a Python that is new enough, unless PYTHON names one.
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# `make install` keeps its own copy, so that the checkout can be moved or deleted.
PREFIX ?= $(HOME)/.local
INSTALLED := $(PREFIX)/share/pear-uno-venv

# The tests start the program hundreds of times, and each would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo install uninstall test lab phones windows wheels lint bench bench-tiny binary \
	pictures diagrams translations

play: $(VENV)/.has-game
	@$(BIN)/pear-uno

demo: $(VENV)/.has-game
	@scripts/demo "$(abspath $(BIN))/pear-uno"

install:
	@scripts/make-venv "$(INSTALLED)"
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
	$(BIN)/python -m pytest tests/lab -m lab -n 3 --dist worksteal

# Needs Chromium, zbar and Node.
phones: $(VENV)/.has-test $(VENV)/.has-browser tests/browser/node_modules
	$(BIN)/python -m pytest tests/browser -m browser

# These only compute, and are slow under Wine. `make windows TESTS=tests` runs them too.
TESTS ?= --deselect tests/room/test_simulation.py --deselect tests/ui/screen/test_layout.py \
	--deselect tests/table/test_saves.py::test_no_edit --deselect tests/table/test_saves.py::test_any_bytes

# Needs Linux, root or user namespaces, Wine and micromamba. See docs/contributing.md.
windows: $(VENV)/.has-test build/wine/built
	build/wine/enter tests/windows/run $(BIN)/python $(TESTS)

wheels: $(VENV)/.has-platforms
	$(BIN)/python -m scripts.wheels

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

# The table of every interface, or one benchmark of bench/, as in `make bench NAME=relays`.
bench: $(VENV)/.has-test $(VENV)/.has-bench
	$(BIN)/python -m bench$(if $(NAME),.$(NAME))

# Some need what `make lab` needs.
bench-tiny: $(VENV)/.has-test $(VENV)/.has-bench tests/lab/node_modules
	ls bench/*.py | sed 's/\.py$$//; s,/,.,' | BENCH_TINY=1 xargs -n 1 -P 2 $(BIN)/python -m

binary: $(VENV)/.has-binary
	$(BIN)/python packaging/build_binary.py

pictures: $(VENV)/.has-test $(VENV)/.has-pictures $(VENV)/.has-browser
	$(BIN)/python -m scripts.pictures
	$(BIN)/python -m scripts.phone_picture

diagrams: $(VENV)/.has-game
	$(BIN)/python -m scripts.diagrams

translations: $(VENV)/.has-test
	$(BIN)/python -m scripts.translations

$(VENV)/.has-game: pyproject.toml constraints.txt
	@scripts/make-venv $(VENV)
	@echo "Installing into $(VENV) ..."
	@$(PIP) --editable .
	@touch $@

.PRECIOUS: $(VENV)/.has-%
$(VENV)/.has-%: $(VENV)/.has-game
	$(PIP) --editable '.[$*]'
	@touch $@

build/wine/built: tests/windows/winelab tests/windows/enter $(VENV)/.has-platforms
	PATH="$(abspath $(BIN)):$$PATH" tests/windows/winelab $(@D)
	@touch $@

tests/%/node_modules: tests/%/package.json
	npm install --prefix $(@D) --no-package-lock --no-audit --no-fund
	@touch $@

# It only ever runs as a server, so its many dependencies stay out of our environment.
tests/lab/.nostr-relay/installed: constraints.txt
	scripts/make-venv $(@D)
	$(@D)/bin/python -m pip install --quiet --constraint constraints.txt nostr-relay
	@touch $@
