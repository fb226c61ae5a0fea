"""What surrounds the start menu's list."""

from pear_uno import __version__
from pear_uno.ui.screen.paint import lettering
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, SMALL, Size, paint_card
from pear_uno.ui.screen.paint.chrome import Tip, paint_keys
from pear_uno.ui.screen.paint.felt import paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import DARK, GOLD, MUTED, PEAR, SUITS
from pear_uno.ui.words.screen.keys import KeyWords
from pear_uno.ui.words.screen.menus import MenuWords

LIST_WIDTH = 32
_UNO = list(zip("UNO", (SUITS["R"], SUITS["Y"], SUITS["B"]), strict=True))
_FAN = ("R7", "Y11", "G12", "W13")


def draw_menu(grid: Grid, entries: int, note: str, update: str | None, offers_guide: bool) -> Box:
    """Gives the place for the list."""
    words, keys = MenuWords(), KeyWords()
    tips = [Tip("↑↓", keys.move), Tip("enter", keys.pick, 2), Tip("?", keys.help, 3)]
    tips += [Tip("q", keys.quit)]
    tips += [Tip("u", words.update_key.format(version=update), 4)] * bool(update)
    tips += [Tip("g", words.learn_key, 3)] * offers_guide
    paint_keys(grid, tips)
    body = grid.box.split_rows(-1)[0]
    if body.w < 78 or body.h < 21:
        return _draw_small(grid, body, entries, note)
    size = HUGE if body.w >= 130 and body.h >= 36 else LARGE
    height = max(size.h + (20 if size is HUGE else 14), lettering.HEIGHT + entries + 4)
    stage = body.centred(128 if size is HUGE else 78, height)
    banner, stage = stage.split_rows(lettering.HEIGHT)
    draw_banner(grid, banner)
    if update:
        news = Span(f" {words.update_here.format(version=update)} ", DARK, GOLD)
        grid.spot(grid.write(stage, news, "centre"), "u")
    elif offers_guide:
        grid.spot(grid.write(stage, Span(f" {words.learn_offer} ", DARK, GOLD), "centre"), "g")
    else:
        grid.write(stage, Span(f"{words.tagline} · {__version__}", MUTED), "centre")
    stage, foot = stage.split_rows(2)[1].split_rows(-2)
    side, table = stage.split_columns(LIST_WIDTH + (4 if size is HUGE else 0))
    paint_felt(grid, table)
    _draw_fan(grid, table, size)
    grid.write(foot.row(-1), Span(note), "centre")
    return side.centred(LIST_WIDTH, entries)


def draw_banner(grid: Grid, box: Box) -> None:
    letters = [(letter, suit.word) for letter, suit in _UNO]
    lettering.paint_lettering(grid, box, [("pear ", PEAR), *letters])


def _draw_fan(grid: Grid, table: Box, size: Size) -> None:
    step = size.w + (size is HUGE)
    fan = table.centred(size.w + step * (len(_FAN) - 1), size.h + 1)
    for number, card in enumerate(_FAN):
        paint_card(grid, size.at(fan.x + step * number, fan.y + (number in (0, 3))), card)


def _draw_small(grid: Grid, body: Box, entries: int, note: str) -> Box:
    """The name stands upright beside the list, and the note shows if there are rows for it."""
    noted = body.h >= entries + 3
    box, foot = body.centred(LIST_WIDTH + 8, entries + 3 * noted).split_rows(entries)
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
