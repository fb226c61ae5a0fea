"""The Stats page."""

from collections.abc import Sequence

from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.ui import stats_table
from pear_uno.ui.model.stats import Figures
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    back_tip,
    is_compact,
    paint_bars,
    paint_meter,
    paint_panel,
)
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, shorten, width
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.words import stats
from pear_uno.ui.words.screen.keys import KeyWords
from pear_uno.ui.words.stats import StatsWords

_DETAILS_HEIGHT = 9
_LABEL_WIDTH = 17


def draw_stats(grid: Grid, figures: Figures, focus: int, has_rooms: bool) -> None:
    words, players = StatsWords(), figures.players
    offered = {
        Tip("↑↓", KeyWords().move): len(players) > 1,
        Tip("←→", words.room_key, 2): has_rooms,
        Tip("enter", words.details, 2): players,
        back_tip(): True,
    }
    body = paint_bars(grid, words.title, [tip for tip, works in offered.items() if works])
    if not players:
        grid.paragraph(body.centred(body.w, 2), Span(stats.nothing_played(None)), "centre")
        return
    if is_compact(grid) or body.w < 78:
        heading, body = body.centred(64, body.h).split_rows(1)
        _draw_scope(grid, heading, figures, has_rooms)
        _draw_table(grid, body, players, focus)
        return
    body = body.centred(min(body.w - 2, 110), 32)
    heading, body = body.split_rows(1)[1].split_rows(1)
    _draw_scope(grid, heading, figures, has_rooms)
    table, body = body.split_rows(min(len(players) + 3, body.h - _DETAILS_HEIGHT))
    _draw_table(grid, paint_panel(grid, table, ""), players, focus)
    facts, chart = body.split_rows(14)[0].split_columns(42)
    _draw_details(grid, facts, chart, players[focus])


def details(player: PlayerStats, screen_width: int) -> list[TextLine]:
    """All of one player's figures, for a dialog that can scroll."""
    room = min(screen_width - 6, 54)
    title, rows = _chart(player, room, 3 if screen_width < 58 else 5)
    return [[Span(stats.standing(player))], *_facts(player), [Span(title, GOLD)], *rows]


def _draw_scope(grid: Grid, row: Box, figures: Figures, has_rooms: bool) -> None:
    spare = row.w - 4 - width(stats.scope("", figures.hands))
    title = Span(stats.scope(figures.room and shorten(figures.room, spare), figures.hands), GOLD)
    line = [Span("‹ ", MUTED), title, Span(" ›", MUTED)] if has_rooms else [title]
    place = grid.write(row, line, "centre")
    grid.spot(place, "right")
    grid.spot(place.split_columns(2)[0], "left")


def _draw_table(grid: Grid, box: Box, players: Sequence[PlayerStats], focus: int) -> None:
    heading, *rows = stats_table.table_rows(players, box.w - 2)
    grid.write(box, Span(f"  {heading}", MUTED))
    shown = visible_range(len(players), box.h - 1, focus)
    for y, place in enumerate(shown, 1):
        player, row = players[place], box.row(y)
        ink = BRIGHT if place == focus else MUTED if player.bot else TEXT
        more = "↑" * (place == shown[0] > 0) or "↓" * (place == shown[-1] < len(players) - 1)
        marker = Span("> ", PEAR) if place == focus else Span(more.ljust(2), MUTED)
        grid.write(row, [marker, Span(rows[place], ink)])
        grid.spot(row, ("player", place))
        if (meter := row.split_columns(width(heading) + 4)[1]).w >= 8:
            paint_meter(grid, meter, player.hands_won / player.hands, MUTED if player.bot else PEAR)


def _draw_details(grid: Grid, facts: Box, chart: Box, player: PlayerStats) -> None:
    inside, lines = paint_panel(grid, facts, shorten(player.name, facts.w - 8)), _facts(player)
    if len(lines) > inside.h:
        lines[inside.h - 1 :] = [[Span("…", MUTED)]]
    grid.lines(inside, lines)
    title, rows = _chart(player, chart.w - 4, chart.h - 2)
    grid.lines(paint_panel(grid, chart, shorten(title, chart.w - 6)), rows)


def _facts(player: PlayerStats) -> list[TextLine]:
    facts = [(shorten(label, _LABEL_WIDTH), value) for label, value in stats_table.facts(player)]
    labels = max(width(label) for label, _ in facts) + 1
    return [
        [Span(label + " " * (labels - width(label)), MUTED), Span(value)] for label, value in facts
    ]


def _chart(player: PlayerStats, room: int, height: int) -> tuple[str, list[TextLine]]:
    title, rows = stats_table.chart(player, room, height)
    return title, [[Span(axis, MUTED), Span(columns, PEAR)] for axis, columns in rows]
