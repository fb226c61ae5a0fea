"""The running program: one nursery for input, rendering, the table and the swarm; and signals."""

import signal
import sys
from dataclasses import dataclass
from typing import Protocol

import trio

from pear_uno.errors import Failure, ungrouped
from pear_uno.stdio import is_terminal
from pear_uno.swarm.network import Network
from pear_uno.ui.launch import Launch
from pear_uno.ui.reasons import NeedsTerminal
from pear_uno.ui.settings import prefers_plain, remember
from pear_uno.ui.words.reasons import explain

if sys.platform == "win32":
    _HANG_UPS = (signal.SIGTERM, signal.SIGBREAK)  # The second is Ctrl-Break, or a closed window.
else:
    _HANG_UPS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class FrontEnd(Protocol):
    async def run(self, nursery: trio.Nursery) -> None:
        """Start tasks in `nursery`, and return when the player is done."""

    def interrupt(self) -> None:
        """Ctrl-C: leave the table properly, then return from `run`."""


@dataclass(frozen=True)
class _Updater:
    network: Network

    async def ready(self) -> str | None:
        from pear_uno.release.updates import look_for_update

        return await look_for_update(self.network)

    def switch(self) -> str:
        from pear_uno.release.updates import switch

        return explain(switch())


def play(launch: Launch, json: bool, plain: bool | None) -> None:
    """`plain` is None if the command line did not say."""
    if launch.name and is_terminal(0) and not json:  # A script's name is not the person's.
        remember(name=launch.name)
    if launch.mode in ("host", "join") and launch.room:
        from pear_uno.swarm.keys import begin_room_key

        begin_room_key(launch.room, launch.password)
    on_terminal = is_terminal(0) and is_terminal(1)
    if launch.mode in ("war", "replay") and (json or not (on_terminal or plain)):
        from pear_uno.ui.printed import print_game

        print_game(launch, json)
    elif json:
        from pear_uno.ui.json_mode.front import JsonMode

        _run(JsonMode(launch))
    elif plain or (plain is None and prefers_plain()):
        from pear_uno.ui.plain.front import PlainMode

        _run(PlainMode(launch))
    elif on_terminal:
        from pear_uno.ui.screen.screen import Screen

        _run(Screen(launch, _Updater(launch.network)))
    else:
        raise Failure(NeedsTerminal())


def _run(front_end: FrontEnd) -> None:
    # The binary's launcher passes each Ctrl-C on a second time, perhaps after the game has ended.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with ungrouped():
        stopped_by = trio.run(_root, front_end)
    if stopped_by:
        sys.exit(128 + stopped_by)


async def _root(front_end: FrontEnd) -> int | None:
    stopped_by: int | None = None

    async def watch_signals() -> None:
        nonlocal stopped_by
        async for number in signals:
            if number == signal.SIGINT:
                front_end.interrupt()
            else:  # Not the player's choice, so no goodbye is said and a room keeps their seat.
                stopped_by = number
                nursery.cancel_scope.cancel()

    with trio.open_signal_receiver(signal.SIGINT, *_HANG_UPS) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch_signals)
            await front_end.run(nursery)
            nursery.cancel_scope.cancel()
    return stopped_by
