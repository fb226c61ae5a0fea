"""Inviting to a room, leaving it, and coming back to its table."""

import datetime
import shlex

from pear_uno.swarm.network import DEFAULT_DHT, DEFAULT_RELAYS
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus, SavedTable
from pear_uno.ui.words.language import _, pgettext


def join_line(room: RoomPlan) -> str:
    options = ["--network", "lan"] * (room.network.scope == "lan")
    if room.network.relays and room.network.relays != DEFAULT_RELAYS:
        options += ["--peer", ",".join(room.network.relays)]
    if room.network.dht and room.network.dht != DEFAULT_DHT:
        options += ["--dht", ",".join(f"{host}:{port}" for host, port in room.network.dht)]
    if room.password:
        options += ["--password", pgettext("stands for the password in a command", "PASSWORD")]
    given = [*options, "--", room.room] if room.room.startswith("-") else [room.room, *options]
    return shlex.join(["pear-uno", "join", *given])


def leaving(status: RoomStatus) -> str:
    """What will happen if this player quits."""
    own = {
        "nothing": "",
        "room_closes": _("Nobody else is here, so the room closes."),
        "table_is_kept": _("The table is kept: any of its players can host it again."),
        "seat_is_freed": _("Your seat is freed. Your points come back if you do."),
        "bot_takes_seat": _("A bot takes your seat. It stays yours, with its points."),
    }[status.leaving]
    heir = _("{name} becomes the host.").format(name=status.heir) if status.heir else ""
    return " ".join(filter(None, (own, heir)))


def last_played(saved: SavedTable) -> str:
    when = datetime.datetime.fromtimestamp(saved.played_at)
    match (datetime.date.today() - when.date()).days:
        case 0:
            played = _("Last played today at {time}.")
        case 1:
            played = _("Last played yesterday at {time}.")
        case _:
            played = _("Last played on {date} at {time}.")
    return played.format(date=f"{when:%Y-%m-%d}", time=f"{when:%H:%M}")
