"""The bars above and below every stage of a game, and the alerts that take their place."""

from collections.abc import Sequence

from pear_uno.table.seating import is_full
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import seatless
from pear_uno.ui.screen.draw.talk import talk_tips
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, dotted, has_title_bar, help_and_quit, paint_bars
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, line_width, shorten
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, DARK, GOLD, Tone
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.screen.keys import RoomKeyWords
from pear_uno.ui.words.screen.menus import OptionWords
from pear_uno.ui.words.screen.room import BarWords, clock, round_trip

HINT_AFTER = 15  # Seconds of searching.


def draw_bars(grid: Grid, model: GameModel, tips: Sequence[Tip], steady: bool = False) -> Box:
    """Gives the room between them."""
    scene, words, parts = model.scene, BarWords(), []
    if scene:
        options = scene.state.options
        parts += [options.rules.name, OptionWords().target(options.target) * bool(options.target)]
        if scene.phase != "lobby":
            parts += [words.hand.format(number=scene.state.hand), *options.rules.house]
        if model.room:
            tips = [*tips, *_room_tips(grid, model, scene)]
            tips.sort(key=lambda tip: tip.key != "enter")
    aside = [_aside(model, words)]
    room = grid.box.w - line_width(aside) - len(" pear-uno   ") - 1
    # The title loses whole parts: the room's name first, which the lobby has shown.
    titles = [[model.room.room, *parts]] if model.room and scene else []
    titles += [parts[:count] for count in range(len(parts), -1, -1)]
    title = first_that_fits([dotted(*title).text for title in titles], room)
    return paint_bars(grid, title, [*tips, *help_and_quit()], aside, steady)


def _room_tips(grid: Grid, model: GameModel, scene: Scene) -> list[Tip]:
    keys, tips = RoomKeyWords(), talk_tips(grid, model, scene)
    if (watcher := seatless(scene)) and not scene.knocking:
        tips.insert(0, Tip("+", keys.seat_watcher.format(name=shorten(watcher, 10)), 4))
    return [*tips, Tip("p", keys.players, 0)]


def draw_alert(grid: Grid, model: GameModel) -> None:
    """Something that needs attention whatever else is going on."""
    scene, status = model.scene, model.status
    if not scene or not status:
        return
    words, keys = BarWords(), RoomKeyWords()
    if status.missing:
        texts = [text.format(names=", ".join(status.missing)) for text in words.missing]
        _bar(grid, ALARM, texts, Tip("w", keys.carry_on))
    elif status.stage == "knocking":
        _bar(grid, GOLD, words.knocking)
    elif status.stage == "reconnecting":
        waited = clock(grid.seconds_since(status.since))
        _bar(grid, ALARM, [text.format(clock=waited) for text in words.reconnecting])
    elif model.failed_audit and scene.phase != "scoring":
        _bar(grid, ALARM, [explain(model.failed_audit), words.failed_audit], Tip("o", keys.dismiss))
    elif scene.knocking and scene.in_charge:
        full = is_full(scene.state)
        wordings = words.knocks_at_full_table if full else words.knocks
        texts = [text.format(name=shorten(scene.knocking[0], 20)) for text in wordings]
        tips = [Tip("+", keys.seat)] * bool(seatless(scene))
        tips += [Tip("a", keys.let_watch if full else keys.admit), Tip("n", keys.refuse)]
        _bar(grid, GOLD, texts, *tips)


def _aside(model: GameModel, words: BarWords) -> Span:
    scene, you = model.scene, model.you
    if not scene:
        return Span("")
    link = None if scene.host is None else model.link_to(scene.players[scene.host].name)
    scored = scene.state.sheet or scene.state.options.target
    return dotted(
        words.muted * model.muted,
        words.listed * bool(model.status and model.status.listed),
        words.watching(len(scene.watchers)) * bool(scene.watchers),
        words.score.format(points=scene.players[you].score) if scored and you is not None else "",
        round_trip(link) if link else "",
    )


def _bar(grid: Grid, paper: Tone, texts: Sequence[str], *tips: Tip) -> None:
    row = grid.box.row(0 if has_title_bar(grid) else -1)
    grid.fill(row, paper)
    grid.spot(row, "")
    for tip in reversed(tips):
        line = tip.line(grid.look)
        row, button = row.split_columns(-line_width(line) - 2)
        grid.fill(button, DARK)
        grid.write(button, line, "centre")
        grid.spot(button, tip.key)
    text = first_that_fits(texts, row.w - 1)
    grid.write(row, Span(f" {text}", BRIGHT if paper is ALARM else DARK))
