"""The Makefile on a machine whose `python3` is too old, as the one in macOS is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.posix import needs_posix

ROOT = Path(__file__).parent.parent


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def old_python(path):
    script(path, f"""exec '{sys.executable}' -c "import sys; sys.version_info = 3, 9; $2" """)


@pytest.fixture
def checkout(tmp_path):
    needs_posix("make")
    folder = tmp_path / "my games"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    old_python(tmp_path / "bin/python3")
    for tool in ("make", "cat"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    return folder


def run(checkout, *command):
    env = {"PATH": str(checkout.parent / "bin"), "HOME": str(checkout.parent)}
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("target", ["play", "install", "test"])
def test_with_no_suitable_python_it_says_how_to_get_one(checkout, target):
    done = run(checkout, "make", target)
    assert done.returncode and "brew install python" in done.stderr
    assert not list(checkout.parent.rglob("pyvenv.cfg"))


def test_a_newer_python_is_found_and_replaces_what_an_old_one_left(checkout):
    venv = checkout / "venv"
    old_python(venv / "bin/python")
    (venv / "pyvenv.cfg").touch()
    script(checkout.parent / "bin/python3.99", f"exec '{sys.executable}' \"$@\"")
    assert run(checkout, "scripts/make-venv", venv).returncode == 0
    assert run(checkout, venv / "bin/python", "-m", "pip", "--version").stdout.startswith("pip")

    (venv / "game").touch()
    assert run(checkout, "scripts/make-venv", venv).returncode == 0 and (venv / "game").exists()


def test_the_demo_is_found_in_a_path_with_spaces(checkout):
    script(checkout / "scripts/demo", 'printf "%s\\n" "$@"')
    script(checkout / ".venv/bin/pear-uno", "")
    (checkout / ".venv/.has-game").touch()
    assert run(checkout, "make", "demo").stdout == f"{checkout.resolve()}/.venv/bin/pear-uno\n"
