"""Checks that pear-uno installs on each platform with no compiler. Run it as `make wheels`.

uv chooses the versions as an installer would, and only then are their wheels looked at. Asked for
wheels only, it would fall back on old versions that no user gets.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from packaging import tags

ROOT = Path(__file__).parent.parent
PYTHONS = [(3, 11), (3, 15)]  # The oldest that we support, and the newest.
PURE_PYTHON = {"urwid-readline"}  # It has no wheel, and needs no compiler.
WAYS = {"make install": ["--constraint", "constraints.txt"], "uv or pipx": []}


def _manylinux(machine: str) -> list[str]:
    return [f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29)]


# The wheels that each system and machine takes.
PLATFORMS = {
    ("Windows", "AMD64"): ["win_amd64"],
    ("Windows", "ARM64"): ["win_arm64"],
    ("Darwin", "arm64"): list(tags.mac_platforms((11, 0), "arm64")),
    ("Darwin", "x86_64"): list(tags.mac_platforms((11, 0), "x86_64")),
    ("Linux", "x86_64"): _manylinux("x86_64"),
    ("Linux", "aarch64"): _manylinux("aarch64"),
}


def resolve(constraints: list[str]) -> list[dict]:
    """The packages of every platform, each with its marker and its wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--universal", "--python-version=3.11", "--format=pylock.toml", *constraints]
    return tomllib.loads(subprocess.check_output(command, cwd=ROOT, text=True))["packages"]


def lacking_wheels(
    packages: list[dict], system: str, machine: str, python: tuple[int, int]
) -> Iterator[str]:
    markers = {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": "win32" if system == "Windows" else system.lower(),
        "platform_system": system,
        "platform_machine": machine,
        "python_version": "{}.{}".format(*python),
        "python_full_version": "{}.{}.0".format(*python),
    }
    platforms = PLATFORMS[system, machine]
    usable = {
        *tags.cpython_tags(python, ["cp{}{}".format(*python)], platforms),
        *tags.compatible_tags(python, platforms=platforms),
    }
    for package in packages:
        is_needed = "marker" not in package or Marker(package["marker"]).evaluate(markers)
        files = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
        has_wheel = any(usable & parse_wheel_filename(file)[3] for file in files)
        if is_needed and not has_wheel and package["name"] not in PURE_PYTHON:
            yield f"{package['name']} {package['version']}"


def main() -> None:
    faults = []
    for way, constraints in WAYS.items():
        packages = resolve(constraints)
        for (system, machine), python in product(PLATFORMS, PYTHONS):
            where = f"{system} {machine}, Python {python[0]}.{python[1]}"
            lacking = lacking_wheels(packages, system, machine, python)
            faults += [f"{way} gets {package}, with no wheel for {where}" for package in lacking]
    if faults:
        sys.exit("\n".join(faults))
    print(f"Wheels exist for all {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
