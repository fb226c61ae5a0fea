"""What surrounds the start menu's list."""

from pear_uno import __version__
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, SMALL, Size, paint_card
from pear_uno.ui.screen.paint.chrome import Tip, paint_felt, paint_keys
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT, paint_lettering
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, tag
from pear_uno.ui.screen.paint.tones import DARK, GOLD, MUTED, PEAR, SUITS
from pear_uno.ui.words.language import _, pgettext

LIST_WIDTH = 32
_UNO = list(zip("UNO", (SUITS["R"], SUITS["Y"], SUITS["B"]), strict=True))
_FAN = ("R7", "Y11", "G12", "W13")


def fits_headings(grid: Grid) -> bool:
    """The list has room for the headings of its groups."""
    return grid.box.h >= (24 if _is_large(grid) else 19)


def draw_menu(grid: Grid, rows: int, note: str, update: str | None, offers_guide: bool) -> Box:
    """Gives the place for the list, which has this many rows."""
    tips = [
        Tip("↑↓", pgettext("footer", "move")),
        Tip("enter", pgettext("footer", "pick"), 2),
        Tip("?", pgettext("footer", "rules"), 3),
        Tip("q", pgettext("footer", "quit"), 3),
    ]
    tagline, key = Span(_("cards with friends, peer to peer") + f" · {__version__}", MUTED), ""
    if offers_guide:
        tips.append(Tip("g", pgettext("footer", "learn to play"), 2))
        tagline, key = tag(_("New to UNO? Press g for a guided hand"), DARK, GOLD), "g"
    if update:
        tips.append(Tip("u", pgettext("footer", "update to {version}").format(version=update), 4))
        news = _("Version {version} is ready: press u to switch").format(version=update)
        tagline, key = tag(news, DARK, GOLD), "u"
    paint_keys(grid, tips)
    body = grid.box.split_rows(-1)[0]
    if not _is_large(grid):
        return _draw_small(grid, body, rows, note)
    size = HUGE if body.w >= 130 and body.h >= 36 else LARGE
    height = max(size.h + (20 if size is HUGE else 14), LETTER_HEIGHT + rows + 3)
    banner, stage = body.centred(128 if size is HUGE else 78, height).split_rows(LETTER_HEIGHT)
    draw_banner(grid, banner)
    grid.spot(grid.write(stage, tagline, "centre"), key)
    side, table = stage.split_rows(2)[1].split_columns(LIST_WIDTH + (4 if size is HUGE else 0))
    table, foot = table.split_rows(-2)
    paint_felt(grid, table)
    _draw_fan(grid, table, size)
    grid.paragraph(foot, Span(note), "centre")
    return side.centred(LIST_WIDTH, rows)


def _is_large(grid: Grid) -> bool:
    return grid.box.w >= 78 and grid.box.h >= 22


def draw_banner(grid: Grid, box: Box) -> None:
    letters = [(letter, suit.word) for letter, suit in _UNO]
    paint_lettering(grid, box, [("pear ", PEAR), *letters])


def _draw_fan(grid: Grid, table: Box, size: Size) -> None:
    step = size.w + 1 if size is HUGE else size.w
    fan = table.centred(size.w + step * (len(_FAN) - 1), size.h + 1)
    for number, card in enumerate(_FAN):
        drop = 1 if number in (0, 3) else 0
        paint_card(grid, size.at(fan.x + step * number, fan.y + drop), card)


def _draw_small(grid: Grid, body: Box, rows: int, note: str) -> Box:
    """The name stands upright beside the list, and the note shows if there are rows for it."""
    noted = body.h >= rows + 3
    box, foot = body.centred(LIST_WIDTH + 8, rows + 3 if noted else rows).split_rows(rows)
    side, logo = box.split_columns(LIST_WIDTH)
    logo = logo.centred(SMALL.w, 1 + len(_UNO) * SMALL.h)
    grid.write(logo, Span("pear", PEAR), "centre")
    for number, (letter, suit) in enumerate(_UNO):
        card = SMALL.at(logo.x, logo.y + 1 + number * SMALL.h)
        grid.fill(card, suit.paper)
        grid.frame(card, suit.ink)
        grid.write(card.row(1), Span(letter, suit.ink), "centre")
    if noted:
        grid.paragraph(foot.split_rows(1)[1], Span(note, MUTED), "centre")
    return side
