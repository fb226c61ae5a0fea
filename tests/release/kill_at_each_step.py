"""Kills a switch with SIGKILL before its first change on disk, then before its second, and so on.

A program of its own, so that each victim is a cheap fork with its imports done.
"""

import json
import os
import signal
import sys
from itertools import count
from pathlib import Path

import filelock  # noqa: F401

from pear_uno.release import installation, installer
from tests.release.helpers import Author, at_home, version_run

STEPS = {"os.rename", "os.remove", "os.chmod", "os.rmdir"}


def killed_at(step, action):
    """False if the action ended first."""
    if victim := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps = count()

    def watch(event, details):
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in STEPS) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    action()
    os._exit(0)


def main(folder, name):
    action = getattr(installer, name)
    for step in count():
        author, target = Author(), folder / str(step) / "bin" / "pear-uno"
        with at_home(folder / str(step) / "home"):
            author.install("1.0", target)
            author.install("2.0", target)
            if name == "update":
                author.put("3.0")
            if not killed_at(step, action):
                return
            outcome = {"runs": version_run(target), "recorded": installation.load().current.version}
            if outcome["runs"] == "2.0":
                action()
            outcome["finally"] = version_run(target)
            outcome["offered"] = bool(installer.fetched_update(installation.load()))
            outcome["files"] = [path.name for path in target.parent.iterdir()]
            if name == "update":
                installer.rollback()
                outcome["previous"] = version_run(target)
            print(json.dumps(outcome), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
