"""What the binary does differently on each system, shown without building one."""

import platform
import sys
import sysconfig
from pathlib import Path

from pear_uno.release.manifest import this_platform
from tests.players import Player

START = Path(__file__).parents[2] / "packaging" / "start.py"
LAUNCHER = "import subprocess, sys; subprocess.run(sys.argv[1:], stdin=0, stdout=1)"


def test_killing_the_launcher_ends_the_game():
    game = sys.executable, str(START), "solo", "--json"
    with Player(sys.executable, "-c", LAUNCHER, *game) as launcher:
        launcher.expect("view")
        launcher.process.kill()
        has_ended = launcher.output_ends(timeout=30)  # The game writes to the same pipe.
        launcher.send("quit")
    assert has_ended


def test_an_x64_program_on_arm_windows_takes_x64_releases(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setattr(platform, "machine", lambda: "ARM64")
    for built_for, name in ("win-amd64", "windows-x86_64"), ("win-arm64", "windows-arm64"):
        monkeypatch.setattr(sysconfig, "get_platform", lambda built_for=built_for: built_for)
        assert this_platform() == name
