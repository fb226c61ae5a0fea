"""A room's all-time table, in its lobby. Each way to draw it gives what is left of the box."""

from collections.abc import Sequence

from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, shorten, width
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, TEXT
from pear_uno.ui.stats_table import table_rows
from pear_uno.ui.words.stats import StatsWords

_WIDTH = 35
_FEWEST_ROWS = 4


def all_time_height(players: Sequence[PlayerStats]) -> int:
    """The rows that it needs beyond the three that a lobby always has at its foot."""
    return max(min(len(players), _FEWEST_ROWS) - 2, 0)


def all_time_fits(box: Box, players: Sequence[PlayerStats]) -> bool:
    return bool(players) and box.w >= 2 * _WIDTH + 4 and box.h > min(len(players), _FEWEST_ROWS)


def draw_all_time(grid: Grid, box: Box, players: Sequence[PlayerStats]) -> Box:
    shown = players[: box.h - 1]
    rows = table_rows(shown, _WIDTH, StatsWords().all_time)
    rest, table = box.split_columns(-width(rows[0]))
    inks = [GOLD, *(MUTED if player.bot else TEXT for player in shown)]
    grid.lines(table, [[Span(row, ink)] for row, ink in zip(rows, inks, strict=True)])
    return rest.split_columns(-2)[0]


def draw_all_time_line(grid: Grid, box: Box, players: Sequence[PlayerStats]) -> Box:
    """The hands won, by as many as fit."""
    if not (players and box.h):
        return box
    won = [f"{shorten(player.name, 12)} {player.hands_won}" for player in players]
    lines = [f"{StatsWords().all_time}: {', '.join(won[:end])}" for end in range(len(won), 0, -1)]
    grid.write(box, Span(first_that_fits(lines, box.w), GOLD), "centre")
    return box.split_rows(1)[1]
