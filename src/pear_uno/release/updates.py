"""Updates as the game sees them. Light: the looking is done by a child process.

A download keeps a Python process busy, so in the game's own process it would delay keys and moves.
"""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import trio

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.release import installation, reasons
from pear_uno.swarm.network import Network

log = logging.getLogger(__name__)


async def look_for_update(network: Network) -> str | None:
    """The version that is fetched, verified and ready for `switch`, if there is one."""
    if not getattr(sys, "frozen", False):
        return None
    try:
        record = installation.load()
        if not (record and record.auto and await trio.Path(record.path).samefile(sys.executable)):
            return None
        if not record.ready and record.look_is_due(time.time()):
            await _look_in_child(record.network_for(network))
            record = installation.load()
    except OSError as error:
        log.info("Could not look for an update: %s", error)
        return None
    return record.ready if record else None


def switch() -> Reason:
    """The running program carries on unchanged; the next start is the new version."""
    from pear_uno.release import installer

    try:
        record = installer.update()
    except Refusal as refusal:
        raise Failure(refusal.reason) from refusal
    except OSError as error:
        raise Failure(reasons.CannotUpdate(str(error))) from error
    return reasons.Updated(record.current.version)


async def _look_in_child(network: Network) -> None:
    command = [sys.executable, "update", "--background"]
    command += ["--network", network.scope]
    command += ["--dht", ",".join(f"{host}:{port}" for host, port in network.dht)]
    command += ["--peer", ",".join(network.relays)]
    quiet = subprocess.DEVNULL
    start = partial(trio.lowlevel.open_process, command, stdin=quiet, stdout=quiet, stderr=quiet)
    if sys.platform == "win32":
        child = await start(creationflags=subprocess.IDLE_PRIORITY_CLASS)
    else:
        child = await start()
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    try:
        await child.wait()
    finally:
        child.kill()  # Quitting never waits for a download, and the next look resumes it.
        with trio.CancelScope(shield=True):
            await child.wait()
