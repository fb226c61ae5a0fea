import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

DOCTOR = [sys.executable, "-m", "pear_uno", "doctor"]


def on_terminal(size, **variables):
    env = {name: value for name, value in os.environ.items() if name.startswith("PEAR_UNO")}
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    output = b""
    with subprocess.Popen(DOCTOR, stdin=theirs, stdout=theirs, env=env | variables) as doctor:
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                output += chunk
    assert doctor.returncode == 0
    return output.decode()


@pytest.mark.parametrize(
    ("size", "variables", "expected"),
    [
        (
            (80, 24),
            {"TERM": "xterm-256color", "LANG": "C.UTF-8"},
            ["ok Terminal", "ok Size 80x24", "ok Colours 256", "ok Unicode"],
        ),
        (
            (39, 11),
            {"TERM": "xterm", "LANG": "C", "NO_COLOR": "1"},
            ["-- Size 39x11: you get the compact table", "-- Colours Off", "-- Unicode"],
        ),
        ((38, 30), {"TERM": "dumb"}, ["!! Terminal", "!! Size 38x30: too small"]),
    ],
)
def test_it_describes_the_terminal_and_fits_it(size, variables, expected):
    output = on_terminal(size, **variables)
    plain = re.sub(r"\x1b\[\d+m", "", output)
    assert [words for words in expected if words not in " ".join(plain.split())] == []
    assert max(map(len, plain.splitlines())) <= size[0]
    assert (output == plain) == ("NO_COLOR" in variables)
    assert output.isascii() or variables.get("LANG") != "C"


def test_in_a_pipe_it_says_so_and_still_tests_the_network():
    output = subprocess.run(DOCTOR, input="", capture_output=True, text=True, check=True).stdout
    assert output.startswith("!! Terminal")
    assert "ok Verdict" in output
    assert "\x1b" not in output
