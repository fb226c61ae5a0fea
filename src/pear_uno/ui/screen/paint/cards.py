"""Cards, in five sizes. Each carries its colour's letter where an overlap leaves it showing."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour
from pear_uno.fsm.rules import Rules
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.figures import figure, paint_figure
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import Span, TextLine, width
from pear_uno.ui.screen.paint.tones import BACK, BACKDROP, DARK, MUTED, PEAR, SILVER, SUITS, Tone
from pear_uno.ui.words import cards as faces


class Size(NamedTuple):
    w: int
    h: int

    def at(self, x: int, y: int) -> Box:
        return Box(x, y, self.w, self.h)


HUGE, LARGE, MEDIUM, SMALL, CHIP = Size(18, 12), Size(9, 7), Size(7, 5), Size(5, 3), Size(5, 1)
GIANT = Size(24, 15)  # For a table that the whole room looks at.
LABEL_WIDTH = 4  # A card's edge and its label: what must show of one that lies under another.


def label(card: Card, look: Look) -> str:
    return card if look.codes else faces.label(card, look.unicode)


def chip(card: Card, look: Look) -> Span:
    """A card within a line of text."""
    suit = SUITS[COLOUR[card]]
    edges = " {} " if look.colours > 1 and (COLOUR[card] or look.colours > 16) else "[{}]"
    return Span(edges.format(label(card, look)), suit.ink, suit.paper)


def chip_lines(cards: Sequence[Card], look: Look, w: int, h: int) -> Sequence[TextLine]:
    """At most `h` lines, packed as tightly as they have to be. Any left out are counted."""
    lines = _spaced([chip(card, look) for card in cards], w)
    if len(lines) > 1:
        tight = [chip(card, look)._replace(text=label(card, look)) for card in cards]
        lines, shown = _spaced(tight, w), len(cards)
        while len(lines) > h and shown:
            shown -= 1
            lines = _spaced([*tight[:shown], Span(f"…{len(cards) - shown}", MUTED)], w)
    return lines


def _spaced(chips: Sequence[Span], w: int) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used = 0
    for one in chips:
        if used and used + width(one.text) > w:
            lines.append([])
            used = 0
        lines[-1] += [Span(" "), one] if used else [one]
        used += width(one.text) + 1
    return lines


def paint_card(
    grid: Grid,
    box: Box,
    card: Card,
    *,
    named: Colour | None = None,
    dull: bool = False,
    chosen: bool = False,
    covered: int = 0,
) -> None:
    """`named` is the colour that a played wild has taken. `covered` columns lie under the next."""
    suit = SUITS[COLOUR[card] or named]
    ink, paper = (suit.dull_ink, suit.dull_paper) if dull else (suit.ink, suit.paper)
    index = label(card, grid.look)
    grid.fill(box, paper)
    if box.h < SMALL.h:
        grid.write(box, Span(index, ink), "centre")
        return
    grid.frame(box, ink, heavy=chosen)
    inside = box.inset(1, 1)
    if width(index) > min(inside.w, max(box.w - covered, LABEL_WIDTH) - 1):
        index = index[1:]  # Part of `W+10` would read as `W+1`.
    grid.write(inside, Span(index, ink), "centre" if box.h == SMALL.h else "left")
    if box.h == SMALL.h:
        return
    name, look = faces.rank_name(card).upper(), faces.look_of(card)
    word = name if name.replace(" ", "").isalpha() and width(name) <= inside.w else ""
    drawn = box.h >= LARGE.h and grid.look.unicode
    foot = word if drawn and word and not grid.look.codes else index
    if covered <= 1:
        grid.write(inside.row(-1), Span(foot, ink), "right")
    if covered > box.w // 3:  # A sliver of a figure only gets in the label's way.
        return
    shades = [_shade(colour, dull) for colour in grid.wild_colours]
    if not drawn:
        short = name[:3] if " " not in name else look.sign if grid.look.unicode else look.ascii_sign
        face = card if grid.look.codes else word or short
        grid.write(inside.centred(inside.w, 1), Span(face, ink), "centre")
    elif look.figure == "wheel":  # The named colour's quarter would be lost on its own paper.
        quarters = [ink if shade is paper else shade for shade in shades]
        _paint_wheel(grid, inside.inset(0, 1), quarters)
    else:
        paint_figure(grid, inside.inset(0, 1), (look.figure,), ink)
        if FACE[card].wild and not (named or covered) and len(shades) + width(foot) <= inside.w:
            for x, shade in enumerate(shades, inside.x):
                grid.text(x, inside.bottom - 1, "▮", shade)


def draw_sample_cards(grid: Grid, box: Box, rules: Rules) -> None:
    """A row of the cards that tell one game from another, as many and as large as fit."""
    size = next(size for size in (HUGE, LARGE, MEDIUM, SMALL, CHIP) if size.h <= max(box.h, 1))
    cards = faces.sample_cards(rules)[: (box.w + 1) // (size.w + 1)]
    row, usual = box.centred(len(cards) * (size.w + 1) - 1, size.h), grid.wild_colours
    for number, card in enumerate(cards):
        grid.wild_colours = next(side.colours for side in rules.edition.sides if card in side.faces)
        paint_card(grid, size.at(row.x + number * (size.w + 1), row.y), card)
    grid.wild_colours = usual


def paint_turning(grid: Grid, box: Box, card: Card, turned: float) -> None:
    """A card part of the way through turning over: it narrows to its edge, and opens as `card`."""
    edge = box.centred(max(round(box.w * abs(math.cos(math.pi * turned))), 1), box.h)
    suit = SUITS[COLOUR[card]]
    ink, paper = (suit.ink, suit.paper) if turned > 0.5 else (DARK, SILVER)
    grid.fill(edge, paper)
    if edge.w > 1:
        grid.frame(edge, ink)


def paint_shadow(grid: Grid, box: Box) -> None:
    """Down the left edge of a card that lies on another, or two of one colour would merge."""
    if grid.look.unicode and grid.look.colours > 1:
        for y in range(box.y, box.bottom):
            grid.text(box.x, y, "▌", BACKDROP)


def paint_tile(grid: Grid, box: Box, card: Card) -> None:
    """A small card that keeps its distance from those above and below it."""
    grid.text(box.x, box.y, "▄" * box.w, SUITS[COLOUR[card]].paper)
    paint_card(grid, box.row(1), card)
    grid.text(box.x, box.y + 2, "▀" * box.w, SUITS[COLOUR[card]].paper)


def paint_back(grid: Grid, box: Box, ink: Tone = PEAR) -> None:
    grid.fill(box, BACK)
    grid.frame(box, MUTED)
    inside = box.inset(1, 1)
    if box.h >= LARGE.h and grid.look.unicode:
        paint_figure(grid, inside, ("pear",), ink)
    else:
        paint_weave(grid, inside, ink)


def paint_weave(grid: Grid, box: Box, ink: Tone) -> None:
    weave = "░" * box.w if grid.look.unicode else "/\\" * box.w
    grid.lines(box, [[Span(weave[: box.w], ink)]] * box.h)


def paint_backs(grid: Grid, box: Box, count: int) -> None:
    """A rival's hand: as many small cards as fit, each showing two columns from under the next."""
    under = min(count - 1, (box.w - SMALL.w) // 2)
    for y, (edge, end) in enumerate((("╭─", "──╮"), ("│░", "░░│"), ("╰─", "──╯")), box.y):
        grid.text(box.x, y, edge * (under + 1) + end, PEAR, BACK)


def _paint_wheel(grid: Grid, box: Box, quarters: list[Tone]) -> None:
    """A Wild's four colours."""
    rows = figure(("wheel",), 2 if box.h >= 6 else 1)
    place = box.centred(len(rows[0]), len(rows))
    left, right = place.split_columns(place.w // 2)
    for half, above, below in zip((left, right), quarters[:2], quarters[2:], strict=True):
        for y, row in enumerate(rows):
            part = row[half.x - place.x :][: half.w]
            if grid.look.colours == 1:
                shaded = (2 * y < len(rows)) != (half is left)
                grid.text(half.x, half.y + y, re.sub("[^ ]", "░", part) if shaded else part)
            elif 2 * y + 1 == len(rows):  # The colours meet in this row.
                grid.text(half.x, half.y + y, part.replace("█", "▀"), above, below)
            else:
                grid.text(half.x, half.y + y, part, above if 2 * y < len(rows) else below)


def _shade(colour: Colour, dull: bool) -> Tone:
    return SUITS[colour].dull_ink if dull else SUITS[colour].paper
