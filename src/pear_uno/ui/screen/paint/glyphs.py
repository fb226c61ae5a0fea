"""Characters that a terminal cannot be trusted with, and their stand-ins."""

import re
import unicodedata
from functools import lru_cache

from pear_uno.ui.screen.paint.spans import cells, width

_ASCII_FOR = {
    "+": "╭╮╰╯┏┓┗┛",
    "-": "─–‾",
    "=": "━↔",
    "|": "│·▌▏",
    "#": "┃█▮▀▄",
    ".": "…░",
    "*": "•★✦",
    ">": "→▶›»",
    "<": "←‹⇄◀",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×✗",
    "o": "✓",
    "!": "¡",
    " ": "\N{NO-BREAK SPACE}",
}
_PLAIN = {fancy: plain for plain, fancies in _ASCII_FOR.items() for fancy in fancies}

# Terminals disagree on the width of an emoji with a skin tone, a joiner or a variation selector.
_COMPOSED_EMOJI = re.compile(
    "(.).*(?:[\U0001f3fb-\U0001f3ff\ufe0f\u20e3]|\u200d[\u2190-\U0001faff])"
)


@lru_cache(4096)
def printable(text: bytes, unicode: bool) -> bytes:
    """The same number of cells, which every terminal of its kind will draw that wide."""
    if text.isascii():
        return text
    return "".join(map(_simple_emoji if unicode else _in_ascii, cells(text.decode()))).encode()


@lru_cache(1024)
def _simple_emoji(cell: str) -> str:
    if emoji := _COMPOSED_EMOJI.match(cell):
        return emoji[1] + " " * (width(cell) - width(emoji[1]))
    return cell


@lru_cache(1024)
def _in_ascii(cell: str) -> str:
    plain = _PLAIN.get(cell) or unicodedata.normalize("NFKD", cell)[:1]
    return plain if plain and plain.isascii() else "?"
