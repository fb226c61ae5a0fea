"""The Stats page: all games or one room's, and any player's details."""

from collections.abc import Sequence

from pear_uno.table.saves.archive.games import Archive
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.ui import stats_table
from pear_uno.ui.model.stats import Figures, figures_of
from pear_uno.ui.screen.pages.forms import Reader
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    back_tip,
    is_compact,
    paint_bars,
    paint_meter,
    paint_panel,
)
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, shorten, width
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.screen.widgets import Paragraph
from pear_uno.ui.screen.window import CONFIRM, Page, Window
from pear_uno.ui.words import stats
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.reasons import explain

_DETAILS_HEIGHT = 9
_LABEL_WIDTH = 17


class StatsPage(Page):
    def __init__(self, window: Window, archive: Archive) -> None:
        super().__init__(window)
        self._archive = archive
        self._rooms = [None, *archive.rooms]
        self._figures = figures_of(archive, None)
        self._focus = 0
        if archive.unreadable:
            window.warn(explain(archive.unreadable[0].reason))

    @property
    def presses_add_up(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        _draw_stats(grid, self._figures, self._focus, has_rooms=len(self._rooms) > 1)

    def press(self, key: Press) -> None:
        players = self._figures.players
        match key:
            case "esc" | "q":
                self.close()
            case "left" | "right" | "←→":
                place = self._rooms.index(self._figures.room) + (-1 if key == "left" else 1)
                self._figures = figures_of(self._archive, self._rooms[place % len(self._rooms)])
                self._focus = 0
            case "up" | "down" | "↑↓" if players:
                self._focus = (self._focus + (-1 if key == "up" else 1)) % len(players)
            case ("player", int(place)) if place < len(players):
                self._focus = place
            case _ if key in CONFIRM and players:
                player = players[self._focus]

                def text(grid: Grid) -> list[Paragraph]:
                    return list(map(Paragraph, _details(player, grid.box.w)))

                self.window.open(Reader(self.window, player.name, text))


def _draw_stats(grid: Grid, figures: Figures, focus: int, has_rooms: bool) -> None:
    players = figures.players
    offered = {
        Tip("↑↓", pgettext("footer", "move")): len(players) > 1,
        Tip("←→", pgettext("stats footer", "room"), 2): has_rooms,
        Tip("enter", pgettext("stats footer", "details"), 2): players,
        back_tip(): True,
    }
    body = paint_bars(grid, _("Stats"), [tip for tip, works in offered.items() if works])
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


def _details(player: PlayerStats, screen_width: int) -> list[TextLine]:
    """All of one player's figures, for a dialog that can scroll."""
    room = min(screen_width - 6, 54)
    title, rows = _chart(player, room, 3 if screen_width < 58 else 5)
    return [[Span(stats.standing(player))], *_facts(player), [Span(title, GOLD)], *rows]


def _draw_scope(grid: Grid, row: Box, figures: Figures, has_rooms: bool) -> None:
    room = figures.room
    if room:  # A long name gives way, so that the number of hands stays in sight.
        spare = row.w - 4 - width(stats.scope(room._replace(name=""), figures.hands))
        room = room._replace(name=shorten(room.name, spare))
    title = Span(stats.scope(room, figures.hands), GOLD)
    line = [Span("‹ ", MUTED), title, Span(" ›", MUTED)] if has_rooms else [title]
    place = grid.write(row, line, "centre")
    grid.spot(place, "right")
    grid.spot(place.split_columns(2)[0], "left")


def _draw_table(grid: Grid, box: Box, players: Sequence[PlayerStats], focus: int) -> None:
    heading, *rows = stats_table.table_rows(players, box.w - 2)
    grid.write(box, Span(f"  {heading}", MUTED))
    shown, last = visible_range(len(players), box.h - 1, focus), len(players) - 1
    for y, place in enumerate(shown, 1):
        player, row = players[place], box.row(y)
        ink = BRIGHT if place == focus else MUTED if player.bot else TEXT
        more = "↑" if place == shown[0] > 0 else "↓" if place == shown[-1] < last else ""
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
    labels = max(width(label) for label, _value in facts) + 1
    return [
        [Span(label + " " * (labels - width(label)), MUTED), Span(value)] for label, value in facts
    ]


def _chart(player: PlayerStats, room: int, height: int) -> tuple[str, list[TextLine]]:
    title, rows = stats_table.chart(player, room, height)
    return title, [[Span(axis, MUTED), Span(columns, PEAR)] for axis, columns in rows]
