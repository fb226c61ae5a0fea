"""The end of a match: a podium, and a chart of how the totals grew."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from pear_uno.table.log.state import TableState
from pear_uno.ui.model.stats import Finisher, finishers
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.figures import paint_figure
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, shorten, width
from pear_uno.ui.screen.paint.tones import (
    BRONZE,
    DARK,
    FAINT,
    GOLD,
    MUTED,
    PEAR,
    SILVER,
    SUITS,
    TALK,
    Tone,
)
from pear_uno.ui.words.language import _, ngettext, pgettext

RISING_SECONDS = 0.7
CHART_SECONDS = 1.4
CONFETTI_SECONDS = 3.0
TALLEST = 24

_MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
_OTHERS = (TALK, SUITS["G"].word, SUITS["R"].word, SUITS["B"].word)
_FIGURE_HEIGHT, _TROPHY_HEIGHT = 3, 4
_SIDE_BY_SIDE_FROM = 70


def draw_match_result(grid: Grid, box: Box, state: TableState, won_at: float) -> None:
    sides = finishers(state)
    if box.w >= _SIDE_BY_SIDE_FROM:
        podium, chart = box.split_columns(box.w * 9 // 20)
        chart = chart.split_columns(3)[1]
    else:
        podium, chart = box.split_rows(max(box.h // 2, 4))
        podium = podium.centred(45, podium.h)
    _draw_podium(grid, podium, state, sides, grid.progress(won_at, RISING_SECONDS))
    if chart.h >= 3:
        _draw_chart(grid, chart, state, sides, grid.progress(won_at, CHART_SECONDS))


def draw_confetti(grid: Grid, box: Box, won_at: float) -> None:
    """It falls once, and is gone. Drawn first, so that it lies behind everything."""
    if (fallen := grid.progress(won_at, CONFETTI_SECONDS)) == 1:
        return
    rng, inks = Random(0), [suit.word for suit in SUITS.values()]
    for _piece in range(box.w * box.h // 14):
        x, drift, speed = rng.randrange(box.w), rng.uniform(-8, 8), rng.uniform(2, 3)
        y = box.h * (fallen * speed - rng.random())
        piece, ink = rng.choice("▀▄•★"), rng.choice(inks)
        if 0 <= y < box.h:
            grid.text(box.x + round(x + drift * fallen), box.y + int(y), piece, ink)


def _name(state: TableState, side: Finisher, room: int) -> str:
    each = (room - len(side.seats) + 1) // len(side.seats)
    return "+".join(shorten(state.names[seat], each) for seat in side.seats)


def _ink(side: Finisher) -> Tone:
    return _MEDALS.get(side.place, _OTHERS[side.place % len(_OTHERS)])


def _draw_podium(
    grid: Grid, box: Box, state: TableState, sides: Sequence[Finisher], risen: float
) -> None:
    """The second step is on the winner's left and the third on the right. Equals share a step."""
    placed = (side for side in sides if side.place in _MEDALS)
    steps = [list(tied) for _place, tied in groupby(placed, lambda side: side.place)]
    steps[:2] = reversed(steps[:2])
    w = min((box.w + 1) // len(steps), 16)
    box = box.centred(w * len(steps) - 1, box.h)
    trophy = _TROPHY_HEIGHT if box.h >= 10 and grid.look.unicode else 0
    tallest = box.h - trophy - 1
    drop = max(tallest // 6, 1)
    in_figures = grid.look.unicode and tallest - 2 * drop > _FIGURE_HEIGHT
    for number, tied in enumerate(steps):
        side = tied[0]
        full = max(tallest - (side.place - 1) * drop, 1)
        column = Box(box.x + number * w, box.y, w - 1, box.h)
        above, step = column.split_rows(-max(round(full * risen), 1))
        _draw_step(grid, step, side, in_figures)
        names = [_name(state, side, step.w) for side in tied]
        if len(names) > max(box.h - full, 1):
            names = [ngettext("{count} tied", "{count} tied", len(tied)).format(count=len(tied))]
        above, named = above.split_rows(-len(names))
        grid.lines(named, [[Span(name, _ink(side))] for name in names], "centre")
        if side.place == 1 and trophy and above.h >= trophy:
            paint_figure(grid, above.split_rows(-trophy)[1], ("pear",), PEAR)


def _draw_step(grid: Grid, step: Box, side: Finisher, in_figures: bool) -> None:
    grid.fill(step, _ink(side))
    places = pgettext("place", "1st"), pgettext("place", "2nd"), pgettext("place", "3rd")
    place = places[side.place - 1]
    if step.h == 1:
        grid.write(step, Span(f"{place} {side.total}", DARK), "centre")
        return
    face, foot = step.split_rows(-1)
    if in_figures and face.h >= _FIGURE_HEIGHT:
        face = face.split_rows(_FIGURE_HEIGHT + 1)[0].split_rows(-_FIGURE_HEIGHT)[1]
        paint_figure(grid, face, (str(side.place),), DARK)
    else:
        grid.write(face, Span(place, DARK), "centre")
    grid.write(foot, Span(str(side.total), DARK), "centre")


def _draw_chart(
    grid: Grid, box: Box, state: TableState, sides: Sequence[Finisher], drawn: float
) -> None:
    """A line for each side, named at its end. The winner's is the heavy one."""
    best = max(side.total for side in sides) or 1
    if box.h >= 7:
        box, foot = box.split_rows(-1)
        count = len(state.sheet)
        caption = ngettext("Totals over {count} hand", "Totals over {count} hands", count)
        grid.write(foot, Span(caption.format(count=count), MUTED))
    named = sides[: box.h]
    figures = len(str(best))
    names = min(max(width(_name(state, side, 20)) for side in named), box.w // 4)
    plot, legend = box.split_columns(-names - figures - 2)
    goal = state.options.target or best

    def row_of(total: int) -> int:
        return plot.bottom - 1 - round(total / max(best, goal) * (plot.h - 1))

    grid.text(plot.x, row_of(goal), ("·" if grid.look.unicode else ".") * plot.w, FAINT)
    if state.options.target:
        grid.text(plot.x, row_of(goal), _("to {points}").format(points=goal) + " ", MUTED)
    for side in reversed(sides):
        rows = [row_of(total) for total in side.totals]
        _draw_line(grid, plot, rows, round(plot.w * drawn), _ink(side), heavy=side is sides[0])
    y = legend.y - 1
    for left, side in zip(range(len(named), 0, -1), named, strict=True):
        y = min(max(row_of(side.total), y + 1), legend.bottom - left)
        label = f" {side.total:>{figures}} {_name(state, side, names)}"
        grid.write(legend.row(y - legend.y), Span(label, _ink(side)))


def _draw_line(
    grid: Grid, plot: Box, rows: Sequence[int], columns: int, ink: Tone, heavy: bool
) -> None:
    """It steps up in the middle of each hand's part of the width."""
    flat, up, upright, top = "━┛┃┏" if heavy else "─╯│╭"
    hands, y = len(rows) - 1, rows[0]
    for column in range(columns):
        reached = rows[min(round((column + 1) * hands / plot.w), hands)]
        for between in range(reached, y + 1):
            corner = up if between == y else top if between == reached else upright
            grid.text(plot.x + column, between, flat if reached == y else corner, ink)
        y = reached
