"""What the plain mode says about a room's connection."""

from collections.abc import Iterator

from pear_uno.table.updates import RoomStatus
from pear_uno.ui.model.news import changed
from pear_uno.ui.words.network import firewall_hint, relay_hint
from pear_uno.ui.words.obstacles import explain_obstacle
from pear_uno.ui.words.plain import room


def connection_news(status: RoomStatus, before: RoomStatus | None, hosting: bool) -> Iterator[str]:
    new = changed(before, status)
    if "stage" in new and (stage := room.stage(status, hosting, before)):
        yield stage
    if "obstacle" in new and status.obstacle:
        yield explain_obstacle(status.obstacle)
    # Relays matter only until somebody has been reached.
    if not status.links and _relay_trouble(status) and not _relay_trouble(before):
        yield _relay_trouble(status)
    if "listed" in new:
        yield room.listed(status.listed)
    if not (before and before.search) and (hint := firewall_hint(status.search)):
        yield hint
    if "hosts" in new and status.hosts:
        yield from room.hosts(status.hosts)
    if "saved" in new and status.saved:
        yield room.saved_table(status.saved)
    if "missing" in new and status.missing:
        yield room.missing(status.missing)


def _relay_trouble(status: RoomStatus | None) -> str:
    return relay_hint(status.search) if status and status.search else ""
