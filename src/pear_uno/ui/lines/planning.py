"""From a launch that leaves nothing open to a plan."""

import os
import zlib
from typing import Literal

from msgspec.structs import replace

from pear_uno.home import home
from pear_uno.swarm.room_names import WORDS, make_room_name
from pear_uno.table.plans import GuidedPlan, OfflinePlan, Plan, ResumePlan, RoomPlan
from pear_uno.table.saves import store
from pear_uno.table.saves.format import Began
from pear_uno.ui.launch import Launch
from pear_uno.ui.settings import Settings, remember


def make_plan(
    launch: Launch, settings: Settings, reopen: Literal["ask", "after_crash"], untimed: bool = False
) -> Plan:
    """`untimed` applies to offline games only."""
    mode, fast = launch.mode, launch.fast or untimed
    if mode == "resume":
        return ResumePlan(fast, untimed, launch.file)
    if mode == "learn":
        return GuidedPlan(launch.name or "", fast)
    options, bots = launch.options(mode, settings), launch.bots_for(mode)
    name = launch.name or ""
    if mode in ("solo", "hotseat"):
        options = replace(options, fast=fast, untimed=untimed)
        return OfflinePlan(launch.names or (name,), bots, options, launch.seed, launch.deck)
    assert launch.room
    hosting = options if mode == "host" else None
    return RoomPlan(
        launch.room,
        name,
        launch.network,
        launch.password,
        hosting,
        bots,
        launch.reopen or reopen,
        launch.listed,
    )


def own_name(settings: Settings) -> str:
    """The remembered name, or a made-up one.

    The same command must find the same seat after a crash. So where a name cannot be remembered,
    it is one that follows from the home folder's path.
    """
    name = settings.name or make_room_name().split("-")[0]
    if not settings.name and remember(name=name) is not None:
        return WORDS[zlib.crc32(os.fsencode(home().absolute())) % len(WORDS)]
    return name


def room_to_reopen(launch: Launch, after_crash: bool = False) -> Began | None:
    """The unfinished room that a bare `host` goes back to. It may need its password."""
    saved = None if launch.reopen == "never" else store.unfinished_room(after_crash)
    if saved is None or (launch.password and not saved.began.password):
        return None
    return saved.began if launch.name in (None, saved.began.name) else None
