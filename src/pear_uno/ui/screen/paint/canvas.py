"""From the grid to the terminal: the grid as an urwid widget, and text made safe to print."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any, Literal, TypeAlias, cast

import urwid
import wcwidth

from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import INDIC, width
from pear_uno.ui.screen.paint.tones import Style

CanvasRow: TypeAlias = list[tuple[Hashable, Literal["0", "U"] | None, bytes]]
_EncodedParts: TypeAlias = dict[tuple[int, int], CanvasRow]  # Of one row, by their columns.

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
_RTL_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# A name or a phrase. It ends at a Latin letter, a drawn line, or a gap of two spaces.
_RIGHT_TO_LEFT = re.compile(f"{_RTL_LETTER}(?:(?:(?!  )[^A-Za-z\u2190-\u27bf])*{_RTL_LETTER})?")
_OUTPUT_PART = re.compile(
    r"\x1b\[\d+;(?P<column>\d+)H"  # The cursor is put somewhere.
    r"|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*|\x1b[ -/]*.|[\x00-\x1f]"  # Any other control.
    r"|(?P<text>[^\x00-\x1f]+)"
)


def style_of(attribute: Any) -> Style:
    """urwid stacks the attributes of nested widgets. The innermost is the one that shows."""
    layered = isinstance(attribute, urwid.LayeredAttr)
    return cast(Style, attribute.layers[0] if layered else attribute)


class GridWidget(urwid.Widget):
    """The card table, or any other picture. Rows that `previous` also had are not encoded again."""

    _sizing = frozenset([urwid.BOX])
    no_cache = ["render"]  # noqa: RUF012

    def __init__(self, grid: Grid, previous: "GridWidget | None") -> None:
        super().__init__()
        self._grid = grid
        self._encoded: list[_EncodedParts] = [{} for _ in range(grid.box.h)]
        if previous:
            for y in range(min(grid.box.h, previous._grid.box.h)):
                if previous._grid.cells(y) == grid.cells(y):
                    self._encoded[y] = previous._encoded[y]

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        return _GridCanvas(self._grid, self._encoded)


class _GridCanvas(urwid.Canvas):
    """urwid's `TextCanvas` would measure every row and cut it into its runs a second time."""

    def __init__(self, grid: Grid, encoded: list[_EncodedParts]) -> None:
        super().__init__()
        self._grid = grid
        self._encoded = encoded

    def cols(self) -> int:
        return self._grid.box.w

    def rows(self) -> int:
        return self._grid.box.h

    def content(
        self, trim_left: int = 0, trim_top: int = 0, cols: int = 0, rows: int = 0, attr: Any = None
    ) -> Iterator[CanvasRow]:
        """urwid asks for parts of the rows where a widget lies over the rest."""
        columns = trim_left, trim_left + cols if cols else self.cols()
        for y in range(trim_top, trim_top + rows if rows else self.rows()):
            parts = self._encoded[y]
            if columns not in parts:
                runs = self._grid.runs(y, *columns)
                parts[columns] = [((ink, paper), None, text.encode()) for text, ink, paper in runs]
            yield parts[columns]


@lru_cache(4096)
def printable(text: bytes, unicode: bool) -> bytes:
    """The same number of cells, which every terminal of its kind will draw that wide."""
    if text.isascii():
        return text
    graphemes = wcwidth.iter_graphemes(text.decode())
    return "".join(map(_simple_emoji if unicode else _in_ascii, graphemes)).encode()


def keep_columns(output: str) -> str:
    """A frame's output, guarded so that no name moves the rest of its row.

    Terminals disagree on the width of Indic syllables, so the cursor is put right after them. A
    left-to-right mark on both sides of Hebrew or Arabic stops a terminal mirroring what lies
    between two such names.
    """
    if not (INDIC.search(output) or _RIGHT_TO_LEFT.search(output)):
        return output
    column, parts = 0, []
    for part in _OUTPUT_PART.finditer(output):
        text = part["text"]
        if text is None:
            parts.append(part[0])
            if part["column"] or part[0] in ("\r", "\x1b[H"):
                column = int(part["column"] or 1) - 1
            continue
        size = wcwidth.width(text)
        column += size
        text = _RIGHT_TO_LEFT.sub("\N{LEFT-TO-RIGHT MARK}\\g<0>\N{LEFT-TO-RIGHT MARK}", text)
        # The cells are erased first, in case this terminal draws the text narrower.
        parts.append(f"\x1b[{size}X{text}\x1b[{column + 1}G" if INDIC.search(text) else text)
    return "".join(parts)


@lru_cache(1024)
def _simple_emoji(cell: str) -> str:
    if emoji := _COMPOSED_EMOJI.match(cell):
        return emoji[1] + " " * (width(cell) - width(emoji[1]))
    return cell


@lru_cache(1024)
def _in_ascii(cell: str) -> str:
    plain = _PLAIN.get(cell) or unicodedata.normalize("NFKD", cell)[:1]
    size = wcwidth.width(cell)
    return plain if plain.isascii() and size == 1 else "?" * size
