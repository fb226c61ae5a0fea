"""Text measured in cells, so that accented and double-width names line up."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import wcwidth

from pear_uno.ui.screen.paint.tones import TEXT, Tone

_ASCII_FOR = {
    "+": "╭╮╰╯┏┓┗┛",
    "-": "─–‾",
    "=": "━",
    "|": "│·▌",
    "#": "┃█▮▀▄",
    ".": "…░",
    "*": "•★✦",
    ">": "→▶›»",
    "<": "←‹⇄",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×✗",
    "o": "✓",
}
_PLAIN = {fancy: plain for plain, fancies in _ASCII_FOR.items() for fancy in fancies}


class Span(NamedTuple):
    text: str
    ink: Tone = TEXT
    paper: Tone | None = None  # None leaves what is there.


Line: TypeAlias = Sequence[Span]


@lru_cache(4096)
def cells(text: str) -> tuple[str, ...]:
    """One string for each cell. A wide character is followed by an empty one."""
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for grapheme in wcwidth.iter_graphemes(text):
        if size := wcwidth.width(grapheme):
            found += [grapheme, *[""] * (size - 1)]
    return tuple(found)


@lru_cache(1024)
def in_ascii(cell: str) -> str:
    plain = _PLAIN.get(cell) or unicodedata.normalize("NFKD", cell)[:1]
    return plain if plain and plain.isascii() else "?"


def width(text: str) -> int:
    return len(cells(text))


def line_width(line: Line) -> int:
    return sum(width(span.text) for span in line)


def head(text: str, room: int) -> str:
    """As much of the start as fits, in whole characters."""
    found, room = cells(text), max(room, 0)
    while 0 < room < len(found) and not found[room]:
        room -= 1
    return "".join(found[:room])


def shorten(text: str, room: int) -> str:
    return text if width(text) <= room else head(text, room - 1) + "…" * (room > 0)


def fit(line: Line, room: int) -> Line:
    if line_width(line) <= room:
        return line
    kept: list[Span] = []
    for span in line:
        if width(span.text) >= room:
            return [*kept, span._replace(text=head(span.text, room - 1) + "…" * (room > 0))]
        kept.append(span)
        room -= width(span.text)
    return kept


def wrap(line: Line, room: int, indent: int = 0) -> list[Line]:
    """Break at spaces. A span with its own paper is a label, and stays whole."""
    lines: list[list[Span]] = [[]]
    used = 0
    for word in _words(line, max(room - indent, 2)):
        size = width(word.text if word.paper else word.text.rstrip())
        if used + size > room and size:
            lines.append([Span(" " * indent)])
            used = indent
        lines[-1].append(word)
        used += width(word.text)
    return [_trimmed(words) for words in lines]


def _words(line: Line, longest: int) -> Iterable[Span]:
    for span in line:
        for word in [span.text] if span.paper else re.findall(r"[^ ]+ *| +", span.text):
            while width(word.rstrip()) > longest:
                start = "".join(cells(word)[:longest])
                start = head(word, longest) or start
                yield span._replace(text=start)
                word = "".join(cells(word)[width(start) :])
            yield span._replace(text=word)


def _trimmed(words: list[Span]) -> Line:
    while words and not words[-1].paper and not words[-1].text.strip():
        words.pop()
    if words and not words[-1].paper:
        words[-1] = words[-1]._replace(text=words[-1].text.rstrip())
    return words
