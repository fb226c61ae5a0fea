"""What is laid over the table top for a moment, leaving the hand in sight."""

from collections.abc import Sequence

from pear_uno.fsm.cards import COLOUR, COLOURS, Card
from pear_uno.fsm.hand import Evidence
from pear_uno.ui.screen.draw.open_hands import draw_cards
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import is_compact, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine
from pear_uno.ui.screen.paint.tones import DARK, GOLD, PEAR, SUITS
from pear_uno.ui.words.cards import colour_name
from pear_uno.ui.words.screen.table import PickerWords, SeatWords


def draw_colours(grid: Grid, cursor: int, hand: Sequence[Card], armed: bool) -> None:
    words = PickerWords()
    if is_compact(grid):
        box, tall = grid.box.split_rows(5)[0].centred(48, 5), False
    else:
        box, tall = grid.table_top.centred(56, 9), True
    inside = paint_panel(grid, box, words.colour_title, PEAR).inset(-1)
    if armed:
        grid.write(box.inset(2), Span(f" {SeatWords().called} ", DARK, GOLD), "right")
    pitch = inside.w // len(COLOURS)
    inside = inside.centred(pitch * len(COLOURS) - tall, inside.h).moved(0, tall)
    inside = inside._replace(h=6 if tall else 4)
    for number, colour in enumerate(COLOURS):
        suit, name, letter = SUITS[colour], colour_name(colour), colour.lower()
        swatch = Box(inside.x + number * pitch, inside.y, pitch - tall, inside.h - 1)
        grid.fill(swatch, suit.paper)
        grid.frame(swatch, suit.ink, heavy=number == cursor)
        grid.write(swatch.row(1), Span(name.upper(), suit.ink), "centre")
        if tall:
            held = sum(COLOUR[card] == colour for card in hand)
            grid.write(swatch.row(3), Span(words.in_hand(held), suit.ink), "centre")
        key = f" ▲ {letter} ▲ " if number == cursor else f" {letter} "
        grid.write(inside.row(-1)._replace(x=swatch.x, w=swatch.w), Span(key, PEAR), "centre")
        grid.spot(swatch._replace(h=inside.h), letter)


def draw_evidence(grid: Grid, name: str, shown: Evidence, verdict: TextLine) -> None:
    words = PickerWords()
    title = words.bluff_title if shown.guilty else words.honest_title
    top = grid.box.split_rows(-1 if is_compact(grid) else grid.box.h * 3 // 5)[0]
    w = min(max(10 * len(shown.cards) + 3, 56), 78)
    grid.dim()
    inside = paint_panel(grid, top.centred(w, 9 if is_compact(grid) else 11), title, GOLD)
    inside = grid.paragraph(inside, verdict)
    inside = grid.paragraph(inside, Span(words.shown.format(name=name)))
    draw_cards(grid, inside.split_rows(inside.h > 7)[1], shown.cards)
