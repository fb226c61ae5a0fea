"""The JSON mode cannot ask, so it fills in what the command line left open."""

from pear_uno.errors import Refusal
from pear_uno.swarm.room_names import make_room_name
from pear_uno.table import saves
from pear_uno.table.plans import OfflinePlan, Plan, ResumePlan, RoomPlan
from pear_uno.ui.launch import Launch
from pear_uno.ui.settings import Settings, remember


def make_plan(launch: Launch, name: str) -> Plan:
    mode = launch.mode
    if mode == "resume":
        return ResumePlan(launch.fast)
    # What was last picked in the menu never changes a script's game.
    options, bots = launch.options(mode, Settings()), launch.bots_for(mode)
    if mode == "hotseat":
        if not launch.names:
            raise Refusal("With --json, name the players: pear-uno hotseat ann bob --json")
        return OfflinePlan(launch.names, bots, options, launch.seed, launch.deck)
    if not name:
        name = make_room_name().split("-")[0]
        remember(name=name)  # The same command must find the same seat after a crash.
    if mode == "solo":
        return OfflinePlan((name,), bots, options, launch.seed, launch.deck)
    room = launch.room
    if room is None:
        room, name = _room_to_reopen(launch) or (make_room_name(), name)
    hosting = options if mode == "host" else None
    return RoomPlan(
        room, name, launch.network, launch.password, hosting, bots, launch.reopen or "after_crash"
    )


def _room_to_reopen(launch: Launch) -> tuple[str, str] | None:
    saved = saves.unfinished_room()
    if launch.reopen == "never" or saved is None or saved.began.password != bool(launch.password):
        return None
    return (saved.began.room, saved.began.name) if launch.name in (None, saved.began.name) else None
