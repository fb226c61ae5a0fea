"""Before there is a table to show: looking for the room, and getting in."""

from pear_uno.swarm.room_names import is_made_up
from pear_uno.swarm.status import DhtState, Search
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus, Stage
from pear_uno.ui.invitation import host_line, join_line
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.offers import GoOnWithout
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.start import suggestion
from pear_uno.ui.screen.draw.bars import clock, draw_bars
from pear_uno.ui.screen.paint.chrome import Tip, paint_backdrop, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, styled, width, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.network import explain_obstacle, firewall_hint, relay_hint

HINT_AFTER = 15  # Seconds of searching.


def draw_search(grid: Grid, keyboard: Keyboard) -> None:
    seat = keyboard.seat
    status, room, meant = seat.status, seat.room, suggestion(seat, grid.now)
    if not room:  # An offline game is about to be dealt.
        draw_bars(grid, keyboard, [])
        return
    offered = {
        Tip("enter", pgettext("footer", "try that name"), 4): meant,
        Tip("e", pgettext("footer", "edit room"), 4): True,
        Tip("w", pgettext("footer", "carry on?"), 4): isinstance(seat.question, GoOnWithout),
    }
    body = draw_bars(grid, keyboard, [tip for tip, works in offered.items() if works])
    paint_backdrop(grid, body)
    waited = grid.seconds_since(status.since if status else seat.began_at)
    w = min(body.w, 60)
    named = _("Room {room} (locked)") if room.password else _("Room {room}")
    name = wrap(styled(named, TEXT, room=Span(room.room, BRIGHT)), w - 4)
    advice = wrap(_advice(seat, room, meant, waited), w - 4)
    trouble = wrap([Span(relay_hint(seat.search) if seat.search else "", WARNING)], w - 4)
    ways = _ways(seat.search)
    parts = [part for part in (name, ways, advice, trouble) if any(part)]
    for spare in (ways, name, trouble):  # On a short screen these give way, in this order.
        if spare in parts and len(parts) > 1 and sum(map(len, parts)) > body.h - 2:
            parts.remove(spare)
    gap: list[TextLine] = [[]] if sum(map(len, parts)) + len(parts) + 3 <= body.h else []
    lines = gap + [line for part in parts for line in (*part, *gap)]
    box = body.centred(w, len(lines) + 2)
    grid.spot(box, "e")
    grid.lines(paint_panel(grid, box, _title(status.stage if status else "looking"), PEAR), lines)
    grid.write(box.row(-1).inset(2), Span(f" {clock(waited)} ", PEAR), "right")


def ways_in_brief(search: Search | None) -> str:
    ways = [_("this machine")]
    if search and search.lan:
        ways.append(_("LAN"))
    if search and search.dht != "off":
        ways.append(_dht(search.dht))
    if search and search.relays:
        relays = ngettext(
            "{count} of {total} relays delivers",
            "{count} of {total} relays deliver",
            search.relays_up,
        )
        ways.append(relays.format(count=search.relays_up, total=search.relays))
    return ", ".join(ways)


def _knocking(status: RoomStatus) -> TextLine:
    text = _("This is {name}'s table. They have been asked to let you in.")
    if status.table_is_full:
        text = _("{name}'s table is full. They have been asked to let you in.")
    line = styled(text, TEXT, name=Span(status.host or "", BRIGHT))
    if not status.check_words:
        return line
    check = styled(_("They see the words {words}."), TEXT, words=Span(status.check_words, GOLD))
    return [*line, Span(" "), *check]


def _title(stage: Stage) -> str:
    return {
        "looking": _("looking for players…"),
        "asking": _("found a saved table…"),
        "choosing": _("found more than one host…"),
        "connecting": _("found the host, connecting…"),
        "knocking": _("knocking…"),
        "connected": _("taking a seat…"),
        "reconnecting": _("waiting for players…"),  # Those of a saved table.
    }[stage]


def _advice(seat: Seat, room: RoomPlan, meant: str | None, waited: int) -> TextLine:
    status = seat.status
    if status and status.missing:
        waiting = _(
            "This table goes on when its players are back. Not here yet: {names}."
            " Press w to carry on with bots instead."
        )
        return [Span(waiting.format(names=", ".join(status.missing)))]
    if status and status.stage == "knocking":
        return _knocking(status)
    if status and status.obstacle:
        return [Span(explain_obstacle(status.obstacle), WARNING)]
    if meant:
        return styled(_("Did you mean {room}?"), GOLD, room=Span(meant, BRIGHT))
    if status and status.stage == "reconnecting" and room.hosting:
        return [Span(join_line(room), GOLD)]
    if (status and status.stage != "looking") or waited < HINT_AFTER:
        return []
    if status and status.has_played_here:
        check = _("No host yet. Any of its players can carry on: {command}")
        check = check.format(command=host_line(room))
    elif is_made_up(room.room):
        check = _("No host yet. Check the five words, and the password: e edits them.")
    else:
        check = _("No host yet. Check the password, and the name's letter case: e edits them.")
    return [Span(f"{check} {firewall_hint(seat.search)}".strip(), GOLD)]


def _ways(search: Search | None) -> list[TextLine]:
    """What is being tried, one way to a line."""
    ways = [("✓", _("this machine"), _("listening"))]
    if search and search.lan:
        ways.append(("✓", _("this network"), _("listening")))
    if search and search.dht != "off":
        mark = {"ready": "✓", "starting": "…", "unreachable": "–"}[search.dht]
        ways.append((mark, _("the internet"), _dht(search.dht)))
    if search and search.relays:
        up = search.relays_up
        relays = ngettext("{count} of {total} delivers", "{count} of {total} deliver", up)
        ways.append(("✓" if up else "…", _("relays"), relays.format(count=up, total=search.relays)))
    column = max(width(way) for _mark, way, _how in ways) + 2
    return [
        [
            Span(f"{mark} ", PEAR if mark == "✓" else MUTED),
            Span(way.ljust(column)),
            Span(how, MUTED),
        ]
        for mark, way, how in ways
    ]


def _dht(state: DhtState) -> str:
    return {
        "starting": _("DHT starting"),
        "ready": _("DHT ready"),
        "unreachable": _("DHT unreachable"),
    }[state]
