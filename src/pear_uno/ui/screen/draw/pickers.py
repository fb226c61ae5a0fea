"""What is laid over the table top for a moment, leaving the hand in sight."""

from collections.abc import Sequence

from pear_uno.fsm.cards import COLOUR, COLOUR_NAMES, COLOURS, Card
from pear_uno.fsm.hand import Evidence
from pear_uno.ui.screen.draw.open_hands import draw_cards
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import is_compact, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import DARK, GOLD, PEAR, SUITS


def draw_colours(grid: Grid, cursor: int, hand: Sequence[Card], armed: bool) -> None:
    if is_compact(grid):
        box, tall = grid.box.split_rows(5)[0].centred(48, 5), False
    else:
        box, tall = grid.table_top.centred(56, 9), True
    inside = paint_panel(grid, box, "Name a colour", PEAR).inset(-1)
    if armed:
        grid.write(box.inset(2), Span(" UNO! ", DARK, GOLD), "right")
    pitch = inside.w // len(COLOURS)
    inside = inside.centred(pitch * len(COLOURS) - tall, inside.h).moved(0, tall)
    inside = inside._replace(h=6 if tall else 4)
    for number, colour in enumerate(COLOURS):
        suit, name = SUITS[colour], COLOUR_NAMES[colour]
        swatch = Box(inside.x + number * pitch, inside.y, pitch - tall, inside.h - 1)
        grid.fill(swatch, suit.paper)
        grid.frame(swatch, suit.ink, heavy=number == cursor)
        grid.write(swatch.row(1), Span(name.upper(), suit.ink), "centre")
        if tall:
            held = sum(COLOUR[card] == colour for card in hand)
            grid.write(swatch.row(3), Span(f"{held} in hand", suit.ink), "centre")
        key = f" ▲ {name[0]} ▲ " if number == cursor else f" {name[0]} "
        grid.write(inside.row(-1)._replace(x=swatch.x, w=swatch.w), Span(key, PEAR), "centre")
        grid.spot(swatch._replace(h=inside.h), name[0])


def draw_evidence(grid: Grid, name: str, shown: Evidence) -> None:
    title = "A bluff!" if shown.guilty else "An honest +4"
    top = grid.box.split_rows(-1 if is_compact(grid) else grid.box.h * 3 // 5)[0]
    w = min(max(10 * len(shown.cards) + 3, 56), 78)
    grid.dim()
    inside = paint_panel(grid, top.centred(w, 8 if is_compact(grid) else 11), title, GOLD)
    some = "a card" if shown.guilty else "no card"
    inside = grid.paragraph(inside, Span(f"{name} held {some} of the colour before the +4:"))
    draw_cards(grid, inside.split_rows(inside.h > 7)[1], shown.cards)
