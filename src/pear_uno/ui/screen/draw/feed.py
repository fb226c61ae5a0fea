"""What has happened: the log of moves and chat, and what lies over the table for a moment."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.updates import Notice, Nudged, Reacted, Said
from pear_uno.ui.model.moments import Hit, Moments
from pear_uno.ui.model.news import News
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.paint.box import Box, along
from pear_uno.ui.screen.paint.cards import MEDIUM, SMALL, chip, paint_back
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import Span, TextLine, first_that_fits, line_width, wrap
from pear_uno.ui.screen.paint.tones import (
    ALARM,
    BACK,
    BRIGHT,
    DARK,
    GOLD,
    MUTED,
    PEAR,
    SUITS,
    TALK,
    WARNING,
    Style,
    Tone,
)
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.hand import hit_word
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import CardPart, ColourPart, NamePart, Part
from pear_uno.ui.words.talk import nudged, spoken

FLIGHT_SECONDS = 0.4
HIT_SECONDS = 2.0
ANNOUNCEMENT_SECONDS = 3.5
FLIP_SECONDS = 0.7

_FLASH_SECONDS = 0.12
_HARMLESS = ("skipped", "reversed", "swapped", "honest")  # These hits cost no cards.
_INKS = {"ordinary": MUTED, "notable": GOLD, "penalty": WARNING}


def tell(news: News, look: Look) -> TextLine:
    match news:
        case Said() | Reacted():
            return [Span(f"{news.name}: {spoken(news)}", TALK)]
        case Nudged():
            return [Span(nudged(news), TALK)]
        case Notice(reason, warning):
            return [Span(explain(reason), WARNING if warning else MUTED)]
        case _:
            sentence = describe(news)
            return [_span(part, _INKS[sentence.weight], look) for part in sentence.parts]


def last_lines(feed: list[News], look: Look, width: int, room: int) -> list[TextLine]:
    """The end of the feed, wrapped. It begins with a whole entry, unless even one is too long."""
    lines: list[TextLine] = []
    for news in reversed(feed):
        entry = wrap(tell(news, look), width, indent=1)
        if len(lines) + len(entry) > room:
            return lines or list(entry[:room])
        lines[:0] = entry
    return lines


def _span(part: Part, ink: Tone, look: Look) -> Span:
    match part:
        case CardPart(card):
            return chip(card, look)
        case ColourPart(colour):
            return Span(str(part), SUITS[colour].word)
        case NamePart(name):
            return Span(name)
        case _:
            return Span(part, ink)


class Places(NamedTuple):
    """Where cards fly from and to."""

    stock: Box
    seats: Mapping[SeatNumber, Box]


def draw_flights(
    grid: Grid, moments: Moments, places: Places, own: SeatNumber | None, new_cards: Sequence[Box]
) -> None:
    """A card that the `own` seat draws flies to where it lies in the hand, among `new_cards`."""
    for number, (source, target, start) in reversed(list(enumerate(moments.flights))):
        flown = grid.progress(start, FLIGHT_SECONDS)
        if not (0 < flown < 1 and target in places.seats):
            continue
        origin = places.stock if source is None else places.seats.get(source, places.stock)
        into_hand = source is None and target == own and number < len(new_cards)
        goal = new_cards[number] if into_hand else places.seats[target]
        large = places.stock.h > MEDIUM.h and (flown < 0.3 or goal.h > MEDIUM.h)
        box = along(origin, goal, flown, *(MEDIUM if large else SMALL))
        paint_back(grid, box)
        grid.frame(box, PEAR)


def draw_hits(grid: Grid, moments: Moments, view: View, plates: Mapping[SeatNumber, Box]) -> None:
    """On plates of two rows or more, where it leaves the name and the count in sight."""
    for seat, hit in moments.hits.items():
        if seat in plates and grid.lasts(hit.start, HIT_SECONDS):
            _draw_on_plate(grid, plates[seat], hit, view.counts[seat])


def badge(grid: Grid, moments: Moments, seat: SeatNumber | None, room: int) -> TextLine:
    """A hit, for a seat that has only one row."""
    hit = None if seat is None else moments.hits.get(seat)
    if not (hit and grid.lasts(hit.start, HIT_SECONDS)):
        return []
    labels = [f" {label} " for label in _label(hit, grid.look.unicode)]
    return [Span(first_that_fits(labels, room), *_style(grid, hit))]


def flip_progress(grid: Grid, moments: Moments) -> float:
    return grid.progress(moments.flipped_at, FLIP_SECONDS)


def announcement_line(grid: Grid, me: Seat) -> TextLine:
    """For as long as it takes to read."""
    latest = me.moments.announcement
    if latest and grid.lasts(latest.start, ANNOUNCEMENT_SECONDS):
        return tell(latest.news, grid.look)
    return []


def draw_announcement(grid: Grid, me: Seat, row: Box, least: int) -> None:
    """On `row`, and upwards from it if it needs more. It covers at least `least` columns."""
    if not (me.moments.announcement and (line := announcement_line(grid, me))):
        return
    own = me.you is not None and me.moments.announcement.victim == me.you
    line = [span if span.paper or not own else Span(span.text, BRIGHT) for span in line]
    lines = wrap(line, row.w - 4)
    w = max(max(map(line_width, lines)) + 4, least)
    box = row.centred(w, 1)._replace(y=row.bottom - len(lines), h=len(lines))
    grid.fill(box, ALARM if own else BACK)
    grid.lines(box, lines, "centre")


def _label(hit: Hit, unicode: bool) -> list[str]:
    """From the fullest wording to the shortest."""
    word = hit_word(hit)
    if hit.kind not in _HARMLESS:
        count = f"+{hit.cards or '?'}"
        return [f"{word} {count}", count]
    skip, turn = ("»", "⇄") if unicode else ("sk", "rv")
    sign = {"skipped": skip, "reversed": turn, "swapped": "↔", "honest": "✓"}[hit.kind]
    return [f"{sign} {word}", word, sign]


def _style(grid: Grid, hit: Hit) -> Style:
    if grid.progress(hit.start, _FLASH_SECONDS) < 1:
        return DARK, BRIGHT
    if hit.kind not in _HARMLESS:
        return BRIGHT, ALARM
    return DARK, GOLD if hit.kind in ("skipped", "reversed") else TALK


def _draw_on_plate(grid: Grid, plate: Box, hit: Hit, count: int) -> None:
    ink, paper = _style(grid, hit)
    grid.recolour(plate, ink, paper)
    if plate.h > SMALL.h:
        grid.fill(plate.inset(0, 1), paper)
        grid.frame(plate.inset(1, 1), ink, heavy=True)
        row = plate.inset(2, 2)
    else:
        grid.fill(row := plate.row(-1), paper)
        row = row.split_columns(grid.write(row, Span(f" {count} ", ink)).w)[1]
    label = first_that_fits(_label(hit, grid.look.unicode), row.w)
    grid.write(row, Span(label, ink), "centre")
