"""What every screen of a game shares: its bars, and news of the connection."""

from collections.abc import Sequence

from pear_uno.swarm.status import Search
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import HELP, QUIT, Tip, dotted, has_title_bar, paint_bars
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.paint.spans import Line, Span, shorten, width
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, DARK, GOLD, MUTED, PEAR, TEXT, Tone
from pear_uno.ui.words.reasons import explain

HINT_AFTER = 15  # Seconds of searching.


def draw_bars(grid: Grid, model: GameModel, tips: Sequence[Tip]) -> Box:
    """Gives the room between them."""
    scene = model.scene
    parts = [model.room.room] if model.room else []
    if scene:
        options = scene.state.options
        parts += [options.rules.name, f"to {options.target}" if options.target else ""]
        parts += [f"hand {scene.state.hand}"] * (scene.phase != "lobby")
        parts += options.rules.house * (scene.phase != "lobby")
        if model.room:
            tips = [*tips, Tip("t", "talk"), Tip("p", "players", 0)]
    return paint_bars(grid, dotted(*parts).text, [*tips, HELP, QUIT], [_aside(model)])


def draw_alert(grid: Grid, model: GameModel) -> None:
    """Something that needs attention whatever else is going on, in place of one of the bars."""
    scene, status = model.scene, model.status
    row = grid.box.row(0 if has_title_bar(grid) else -1)
    if not scene or not status:
        return
    if status.missing:
        names = ", ".join(status.missing)
        _bar(grid, row, ALARM, f"Waiting for {names}", [("w", " w carry on? ")])
    elif status.stage == "knocking":
        _bar(grid, row, GOLD, "Waiting for the host to let you in", [])
    elif status.stage == "reconnecting":
        waited = words.clock(grid.seconds_since(status.since))
        _bar(grid, row, ALARM, f"Reconnecting… {waited}", [])
    elif model.failed_audit and scene.phase != "scoring":
        _bar(grid, row, ALARM, explain(model.failed_audit), [("o", " o ok ")])
    elif scene.knocking and scene.in_charge:
        keys = [("a", " a admit "), ("n", " n no ")]
        _bar(grid, row, GOLD, f"{shorten(scene.knocking[0], row.w - 28)} knocks", keys)


def search_lines(search: Search | None) -> list[Line]:
    """What is being tried, one way to a line."""
    found = [("✓", "this machine", "listening")]
    if search and search.lan:
        found.append(("✓", "this network", "listening"))
    if search and search.dht != "off":
        mark = {"ready": "✓", "starting": "…", "unreachable": "–"}[search.dht]
        found.append((mark, "the internet", f"DHT {search.dht}"))
    if search and search.relays:
        up = f"{search.relays_up} of {search.relays} up"
        found.append(("✓" if search.relays_up else "…", "relays", up))
    return [
        [Span(f"{mark} ", PEAR if mark == "✓" else MUTED), Span(f"{way:14}"), Span(state, MUTED)]
        for mark, way, state in found
    ]


def search_summary(search: Search | None) -> str:
    ways = ["this machine"]
    if search:
        ways += ["LAN"] * search.lan + [f"DHT {search.dht}"] * (search.dht != "off")
        ways += [f"relays {search.relays_up}/{search.relays}"] * bool(search.relays)
    return ", ".join(ways)


def _aside(model: GameModel) -> Span:
    scene, you = model.scene, model.you
    if not scene:
        return Span("")
    link = None if scene.host is None else model.link_to(scene.players[scene.host].name)
    scored = you is not None and (scene.state.sheet or scene.state.options.target)
    return dotted(
        "muted" * model.muted,
        f"{len(scene.watchers)} watching" * bool(scene.watchers),
        f"score {scene.players[you].score}" if scored and you is not None else "",
        words.trip(link) if link else "",
    )


def _bar(grid: Grid, row: Box, paper: Tone, text: str, keys: Sequence[tuple[Key, str]]) -> None:
    grid.fill(row, paper)
    grid.spot(row, "")
    for key, label in reversed(keys):
        row, button = row.split_columns(-width(label))
        grid.fill(button, DARK)
        grid.write(button, [Span(label[:2], PEAR), Span(label[2:], TEXT)])
        grid.spot(button, key)
    grid.write(row, Span(f" {text}", BRIGHT if paper is ALARM else DARK))
