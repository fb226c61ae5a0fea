"""Leaving a room, and coming back to its table."""

import datetime

from pear_uno.table.updates import RoomStatus, SavedTable
from pear_uno.ui.words.language import _
from pear_uno.ui.words.sentence import all_of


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
    names = all_of(status.on_our_phones)
    phones = (
        _("Whoever plays by phone here leaves with you: {names}.").format(names=names)
        if names
        else ""
    )
    return " ".join(filter(None, (own, phones, heir)))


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
