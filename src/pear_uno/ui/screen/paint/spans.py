"""Text measured in cells, so that accented and double-width names line up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import Formatter
from typing import NamedTuple, TypeAlias
from unicodedata import category

import urwid
import wcwidth

from pear_uno.ui.screen.paint.tones import TEXT, Tone

INDIC = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]")  # With Burmese and Khmer.
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Span(NamedTuple):
    text: str
    ink: Tone = TEXT
    paper: Tone | None = None  # None leaves what is there.


TextLine: TypeAlias = Sequence[Span]


@lru_cache(4096)
def cells(text: str) -> tuple[str, ...]:
    """One string for each cell. A wide character is followed by an empty one.

    Some terminals give each letter of an Indic syllable a cell, so blanks at the end leave room.
    """
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    spare = 0
    for grapheme in wcwidth.iter_graphemes(text):
        if size := wcwidth.width(grapheme):
            found += [grapheme, *[""] * (size - 1)]
        if INDIC.match(grapheme):
            spare += max(sum(category(char) not in ("Mn", "Cf") for char in grapheme) - size, 0)
    return (*found, *" " * spare)


@lru_cache(4096)
def width(text: str) -> int:
    return len(cells(text))


def tag(text: str, ink: Tone, paper: Tone) -> Span:
    """A label on its own paper."""
    return Span(f" {text} ", ink, paper)


def joined(lines: Iterable[TextLine], between: Span) -> list[Span]:
    return [span for line in lines for span in (between, *line)][1:]


def line_width(line: TextLine) -> int:
    return sum([width(span.text) for span in line])


@lru_cache(512)
def head(text: str, room: int) -> str:
    """As much of the start as fits, in whole characters."""
    kept = ""
    for grapheme in wcwidth.iter_graphemes(text):
        if width(kept + grapheme) > room:
            break
        kept += grapheme
    return kept


def shorten(text: str, room: int) -> str:
    return text if width(text) <= room else _cut_short(text, room)


def _cut_short(text: str, room: int) -> str:
    return f"{head(text, room - 1)}…" if room > 0 else ""


def first_that_fits(wordings: Sequence[str], room: int) -> str:
    """Or else the last, which is the shortest."""
    return next((text for text in wordings if width(text) <= room), wordings[-1])


def fit(line: TextLine, room: int) -> TextLine:
    if line_width(line) <= room:
        return line
    kept: list[Span] = []
    for span in line:
        if width(span.text) >= room:
            return [*kept, span._replace(text=_cut_short(span.text, room))]
        kept.append(span)
        room -= width(span.text)
    return kept


def styled(template: str, ink: Tone = TEXT, /, **values: Span | str | int) -> TextLine:
    """Fills in a sentence. A value that is a span keeps its own colours."""
    line = []
    for text, name, _, _ in Formatter().parse(template):
        line.append(Span(text, ink))
        if name:
            value = values[name]
            line.append(value if isinstance(value, Span) else Span(str(value), ink))
    return [span for span in line if span.text]


def wrap(line: TextLine, room: int, indent: int = 0) -> Sequence[TextLine]:
    """Broken where urwid would break it. A span with its own paper is a label, and stays whole."""
    return _wrapped(tuple(line), max(room, indent + 2), indent)


@lru_cache(512)
def _wrapped(line: tuple[Span, ...], room: int, indent: int) -> Sequence[TextLine]:
    text = "".join(span.text.replace(" ", _NO_BREAK) if span.paper else span.text for span in line)
    if INDIC.search(text):  # urwid does not count the blanks that `cells` adds.
        room = max(room - (width(text) - wcwidth.width(text)), indent + 2)
    end = _first_break(text, room)
    lines = [list(_part(line, 0, end))]
    while rest := text[end:].lstrip(" "):
        start = len(text) - len(rest)
        end = start + _first_break(rest, room - indent)
        lines.append([Span(" " * indent), *_part(line, start, end)])
    return lines


def _first_break(text: str, room: int) -> int:
    """A word too long for a line, such as a made-up room name, is broken after a hyphen."""
    row = urwid.default_layout.layout(text, room, "left", "space")[0]
    end = next((int(run[2]) for run in row if len(run) == 3), len(text))
    if text[end : end + 1].strip(" ") and (hyphen := text.rfind("-", 0, end)) > text.rfind(
        " ", 0, end
    ):
        return hyphen + 1
    return end


def _part(line: TextLine, start: int, end: int) -> Iterator[Span]:
    for span in line:
        if text := span.text[max(start, 0) : max(end, 0)]:
            yield span._replace(text=text)
        start, end = start - len(span.text), end - len(span.text)
