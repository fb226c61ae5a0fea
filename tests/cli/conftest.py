import gettext
import json
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import pear_uno.cli  # noqa: F401
from pear_uno import stdio


class Ended(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return list(map(json.loads, self.out.splitlines()))


@pytest.fixture
def command(capfd, monkeypatch):
    """`command(*args)` is `pear-uno ARGS` in this process, in English and with no input."""
    program = sys.modules["pear_uno.cli.main"]
    for module, name in (stdio, "prepare"), (program, "start_logging"), (program, "gc"):
        monkeypatch.setattr(module, name, mock.Mock())
    for name in "dgettext", "dngettext":  # The program replaces them.
        monkeypatch.setattr(gettext, name, getattr(gettext, name))
    on_interrupt = signal.getsignal(signal.SIGINT)

    def command(*args):
        monkeypatch.setattr(sys, "argv", ["pear-uno", *args])
        with pytest.raises(SystemExit) as ended:
            program.main()
        return Ended(ended.value.code, *capfd.readouterr())

    with Path(os.devnull).open() as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        yield command
    signal.signal(signal.SIGINT, on_interrupt)
