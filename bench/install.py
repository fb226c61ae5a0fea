"""How fast and how lean an install is, and how soon the binary shows its first frame.

python -m bench.install                    on this machine
python -m bench.install slow [PROGRAM]     in the lab, over a slow and lossy link
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from bench.sizes import IS_TINY, sized
from tests.lab.networks import slow_and_lossy

ROOT = Path(__file__).resolve().parents[1]
PIP_COPY = Path(sys.executable).with_name("pear-uno")
STARTS = 15
SMALL, LARGE = sized(30, 1), sized(300, 2)  # In MB.


def start(home, *command, **options):
    settings = {"PEAR_UNO_HOME": str(home), "PEAR_UNO_NETWORK": "local", "TERM": "xterm-256color"}
    return subprocess.Popen(command, env=os.environ | settings, **options)


def peak_megabytes(process):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, process.args
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def install(folder, megabytes):
    """Seconds from typing the command to its end, and both sides' peak memory."""
    file, publisher = folder / "release", folder / f"publisher{megabytes}"
    with file.open("wb") as output:
        for _ in range(megabytes):
            output.write(os.urandom(10**6))
    piped = {"stdout": subprocess.PIPE, "text": True}
    staging = start(publisher, PIP_COPY, "stage", file, "--version", "1", **piped)
    link = staging.communicate()[0].split()[-1]
    with start(publisher, PIP_COPY, "seed", **piped) as seeder:
        try:
            assert any("Seeding" in line for line in seeder.stdout)
            home = folder / f"player{megabytes}"
            began = time.monotonic()
            with start(home, PIP_COPY, "install", link, "--bin", home, **piped) as installer:
                memory = peak_megabytes(installer)
            seconds = time.monotonic() - began
        finally:
            seeder.terminate()
        seeder_memory = peak_megabytes(seeder)
    subprocess.run(["cmp", file, home / "pear-uno"], check=True)
    return seconds, memory, seeder_memory


def first_frame(home, program):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    began, shown = time.monotonic(), b""
    with start(home, program, stdin=theirs, stdout=theirs, stderr=theirs) as game:
        os.close(theirs)
        while b"Create" not in shown:
            shown += os.read(ours, 1 << 16)
        seconds = time.monotonic() - began
        game.terminate()
    os.close(ours)
    return seconds


def measure_installs(folder):
    for megabytes in SMALL, LARGE:
        seconds, installer, seeder = install(folder, megabytes)
        print(f"{megabytes} MB installs in {seconds:.1f} s;", end=" ")
        print(f"the installer peaks at {installer:.1f} MB, and the seeder at {seeder:.1f} MB")


def measure_first_frames(home, binary):
    compileall.compile_dir(ROOT / "src", quiet=1)  # As pip does when it installs.
    pairs = [(first_frame(home, PIP_COPY), first_frame(home, binary)) for _ in range(STARTS)]
    pip, frozen = map(statistics.median, zip(*pairs, strict=True))
    print(f"first frame in {frozen:.2f} s from the binary, {pip:.2f} s from pip")


def measure_slow_link(folder, program=PIP_COPY, megabytes=4):
    """The whole command is timed, so finding the seeder counts too."""
    file = folder / "release"
    file.write_bytes(os.urandom(megabytes * 10**6))
    with slow_and_lossy() as lab:
        link = lab.run("home1", program, "stage", file, "--version", 1).split()[-1]
        assert any("Seeding" in line for line in lab.start("home1", program, "seed").stdout)
        began = time.monotonic()
        lab.run("home2", program, "install", link, "--bin", folder, timeout=600)
        seconds = time.monotonic() - began
    subprocess.run(["cmp", file, folder / "pear-uno"], check=True)
    speed = megabytes * 1000 / seconds
    print(f"{megabytes} MB in {seconds:.1f} s: {speed:.0f} KB/s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if sys.argv[1:2] == ["slow"]:
            measure_slow_link(folder, *sys.argv[2:])
        elif IS_TINY:  # Building the binary takes a minute, and `make lab` does that.
            measure_installs(folder)
            first_frame(folder / "home", PIP_COPY)
        else:
            measure_installs(folder)
            build = [sys.executable, ROOT / "packaging/build_binary.py", folder]
            subprocess.run(build, check=True)
            measure_first_frames(folder / "home", folder / "pear-uno")
