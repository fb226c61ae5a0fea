"""Before there is a table to show: looking for the room, and getting in."""

from pear_uno.swarm.room_names import is_made_up
from pear_uno.swarm.status import Search
from pear_uno.table.plans import RoomPlan
from pear_uno.ui.invitation import host_line, join_line
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.waiting import suggestion
from pear_uno.ui.screen.draw.bars import HINT_AFTER, draw_bars
from pear_uno.ui.screen.paint.chrome import Tip, paint_panel
from pear_uno.ui.screen.paint.felt import paint_backdrop
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, styled, width, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.words.network import firewall_hint, relay_hint
from pear_uno.ui.words.obstacles import explain_obstacle
from pear_uno.ui.words.screen.keys import RoomKeyWords
from pear_uno.ui.words.screen.room import SearchWords, clock


def draw_search(grid: Grid, model: GameModel) -> None:
    words, keys, status, room = SearchWords(), RoomKeyWords(), model.status, model.room
    missing, meant = status.missing if status else (), suggestion(model, grid.now)
    tips = [Tip("enter", keys.try_it, 4)] * bool(meant) + [Tip("e", keys.correct, 4)]
    if not room:  # An offline game is about to be dealt.
        draw_bars(grid, model, [])
        return
    body = draw_bars(grid, model, tips + [Tip("w", keys.carry_on, 4)] * bool(missing))
    paint_backdrop(grid, body)
    waited = grid.seconds_since(status.since if status else model.began_at)
    w = min(body.w, 60)
    named = words.locked_room if room.password else words.room
    name = wrap(styled(named, TEXT, room=Span(room.room, BRIGHT)), w - 4)
    advice = wrap(_advice(model, room, meant, waited), w - 4)
    trouble = wrap([Span(relay_hint(model.search) if model.search else "", WARNING)], w - 4)
    ways = _ways(model.search)
    parts = [part for part in (name, ways, advice, trouble) if any(part)]
    for spare in (ways, name, trouble):  # On a short screen these give way, in this order.
        if spare in parts and len(parts) > 1 and sum(map(len, parts)) > body.h - 2:
            parts.remove(spare)
    gap: list[TextLine] = [[]] * (sum(map(len, parts)) + len(parts) + 3 <= body.h)
    lines = gap + [line for part in parts for line in (*part, *gap)]
    stage = status.stage if status else "looking"
    # No table has been shown yet, so the players of a saved one are being waited for.
    title = words.waiting_title if stage == "reconnecting" else words.stage(stage)
    box = body.centred(w, len(lines) + 2)
    grid.spot(box, "e")
    grid.lines(paint_panel(grid, box, title, PEAR), lines)
    grid.write(box.row(-1).inset(2), Span(f" {clock(waited)} ", PEAR), "right")


def _advice(model: GameModel, room: RoomPlan, meant: str | None, waited: int) -> TextLine:
    words, status = SearchWords(), model.status
    if status and status.missing:
        return [Span(words.waiting_for.format(names=", ".join(status.missing)))]
    if status and status.stage == "knocking":
        return [Span(words.knocking_full if status.table_is_full else words.knocking)]
    if status and status.obstacle:
        return [Span(explain_obstacle(status.obstacle), WARNING)]
    if meant:
        return styled(words.suggestion, GOLD, room=Span(meant, BRIGHT))
    if status and status.stage == "reconnecting" and room.hosting:
        return [Span(join_line(room), GOLD)]
    if (status and status.stage != "looking") or waited < HINT_AFTER:
        return []
    if status and status.has_played_here:
        check = words.nobody_hosts.format(command=host_line(room))
    else:
        check = words.no_made_up_host if is_made_up(room.room) else words.no_host
    return [Span(f"{check} {firewall_hint(model.search)}".strip(), GOLD)]


def _ways(search: Search | None) -> list[TextLine]:
    """What is being tried, one way to a line."""
    words = SearchWords()
    ways = [("✓", words.this_machine, words.listening)]
    if search and search.lan:
        ways.append(("✓", words.this_network, words.listening))
    if search and search.dht != "off":
        mark = {"ready": "✓", "starting": "…", "unreachable": "–"}[search.dht]
        ways.append((mark, words.internet, words.dht(search.dht)))
    if search and search.relays:
        ways.append(("✓" if search.relays_up else "…", words.relays, words.delivering(search)))
    column = max(width(way) for _, way, _ in ways) + 2
    return [
        [
            Span(f"{mark} ", PEAR if mark == "✓" else MUTED),
            Span(way.ljust(column)),
            Span(how, MUTED),
        ]
        for mark, way, how in ways
    ]
