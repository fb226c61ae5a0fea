"""The start menu."""

from collections.abc import Sequence

from pear_uno import __version__
from pear_uno.ui.screen.draw.form import draw_rows
from pear_uno.ui.screen.paint import lettering
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, SMALL, Size, paint_card
from pear_uno.ui.screen.paint.chrome import HELP, Tip, paint_keys
from pear_uno.ui.screen.paint.felt import paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import DARK, GOLD, MUTED, PEAR, SUITS
from pear_uno.ui.screen.state.rows import Row

TAGLINE = "cards with friends, peer to peer"
_UNO = list(zip("UNO", (SUITS["R"], SUITS["Y"], SUITS["B"]), strict=True))
_FAN = ("R7", "Y11", "G12", "W13")


def draw_menu(grid: Grid, rows: Sequence[Row], cursor: int, update: str | None) -> None:
    tips = [Tip("↑↓", "move"), Tip("enter", "pick", 2), HELP, Tip("q", "quit")]
    paint_keys(grid, tips + [Tip("u", "update", 4)] * bool(update))
    body = grid.box.split_rows(-1)[0]
    if body.w < 70 or body.h < 21:
        _draw_small(grid, body.centred(46, len(rows)), rows, cursor, update)
        return
    size = HUGE if body.w >= 130 and body.h >= 36 else LARGE
    stage = body.centred(124 if size is HUGE else 74, size.h + (20 if size is HUGE else 14))
    banner, stage = stage.split_rows(lettering.HEIGHT)
    draw_banner(grid, banner)
    grid.write(stage, Span(f"{TAGLINE} · {__version__}", MUTED), "centre")
    stage, foot = stage.split_rows(2)[1].split_rows(-2)
    entries, table = stage.split_columns(32 if size is HUGE else 24)
    draw_rows(grid, entries.centred(21, len(rows)), rows, cursor)
    paint_felt(grid, table)
    _draw_fan(grid, table, size)
    grid.write(foot.row(-1), Span(rows[cursor].note), "centre")
    if update:
        news = Span(f" Version {update} is ready: press u to switch ", DARK, GOLD)
        grid.spot(grid.write(body.row(-1), news, "centre"), "u")


def draw_banner(grid: Grid, box: Box) -> None:
    letters = [(letter, suit.word) for letter, suit in _UNO]
    lettering.paint_lettering(grid, box, [("pear ", PEAR), *letters])


def _draw_fan(grid: Grid, table: Box, size: Size) -> None:
    step = size.w + 1
    fan = table.centred(size.w + step * (len(_FAN) - 1), size.h + 1)
    for number, card in enumerate(_FAN):
        paint_card(grid, size.at(fan.x + step * number, fan.y + (number in (0, 3))), card)


def _draw_small(grid: Grid, box: Box, rows: Sequence[Row], cursor: int, update: str | None) -> None:
    entries, side = box.split_columns(20)
    draw_rows(grid, entries, rows, cursor)
    side = side.inset(1)
    logo = side.centred(3 * SMALL.w, side.h)
    grid.write(logo, Span("p e a r", PEAR), "centre")
    for number, (letter, suit) in enumerate(_UNO):
        card = SMALL.at(logo.x + number * SMALL.w, logo.y + 1)
        grid.fill(card, suit.paper)
        grid.frame(card, suit.ink)
        grid.write(card.row(1), Span(letter, suit.ink), "centre")
    note = Span(f"Version {update} is ready", GOLD) if update else Span(rows[cursor].note, MUTED)
    grid.paragraph(side.split_rows(5)[1], note, "centre")
