"""A picture of an emulated terminal's screen."""

from functools import cache
from pathlib import Path

import pyte
import urwid
from PIL import Image, ImageDraw, ImageFont

from pear_uno.ui.screen.paint.canvas import printable, style_of
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.screen.paint.tones import Tone

W, H, MARGIN = 10, 20, 12
DARK, LIGHT = ("#d0d0d0", "#121212"), ("#202020", "#fbfbf6")
_BASIC = {
    "black": ("#000000", "#666666"),
    "red": ("#cd3131", "#f14c4c"),
    "green": ("#0d8c49", "#23d18b"),
    "brown": ("#b5a510", "#f5f543"),
    "blue": ("#2452c8", "#3b8eea"),
    "magenta": ("#bc3fbc", "#d670d6"),
    "cyan": ("#11a8cd", "#29b8db"),
    "white": ("#d0d0d0", "#ffffff"),
}
# Terminals draw these themselves, so that neighbours meet. Each is (left, top, right, bottom).
_BLOCKS = {
    "█": (0, 0, W, H),
    "▀": (0, 0, W, H // 2),
    "▄": (0, H // 2, W, H),
    "▌": (0, 0, W // 2, H),
}


def photograph(screen: pyte.Screen, theme: tuple[str, str] = DARK) -> Image.Image:
    size = (screen.columns * W + 2 * MARGIN, screen.lines * H + 2 * MARGIN)
    image = Image.new("RGB", size, theme[1])
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, theme[0]), _colour(cell.bg, theme[1])
            if cell.reverse:
                ink, paper = paper, ink
            image.paste(_cell(cell.data, ink, paper, cell.bold), (MARGIN + x * W, MARGIN + y * H))
    return image


def photograph_canvas(canvas, look: Look) -> Image.Image:
    """Of a frame that was never written to a terminal."""
    screen = pyte.Screen(canvas.cols(), canvas.rows())
    stream = pyte.ByteStream(screen)
    for y, row in enumerate(canvas.content(), 1):
        stream.feed(b"\x1b[%dH" % y)
        for attribute, _, text in row:
            stream.feed(_select(*style_of(attribute), look.colours).encode())
            stream.feed(printable(text, look.unicode))
    return photograph(screen)


def _select(ink: Tone, paper: Tone, colours: int) -> str:
    if colours == 256:
        codes = f"38;5;{ink.high};48;5;{paper.high}"
    elif colours == 16:
        basic = urwid.AttrSpec(ink.ink, paper.paper, 16)
        front, back = basic.foreground_number, basic.background_number
        codes = f"{front + (30 if front < 8 else 82)};{back + (40 if back < 8 else 92)}"
    else:
        codes = "7" if paper.loud else "27"
    return f"\x1b[{1 if ink.bold else 22};{codes}m"


def save(image: Image.Image, path: Path) -> None:
    image.quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def _colour(name: str, default: str) -> str:
    name = name.replace("bfight", "bright")  # pyte misspells one of them.
    if name == "default":
        return default
    shades = _BASIC.get(name.removeprefix("bright").replace("yellow", "brown"))
    return shades[name.startswith("bright")] if shades else f"#{name}"


@cache
def _cell(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    image = Image.new("RGB", (W, H), paper)
    pen = ImageDraw.Draw(image)
    if char in _BLOCKS:
        image.paste(ink, _BLOCKS[char])
    elif "─" <= char <= "╿":
        pen.text((W / 2, H / 2), char, ink, _font(False, 18), "mm")
    else:
        pen.text((0, 15), char, ink, _font(bold, 16.5), "ls")
    return image


@cache
def _font(bold: bool, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", size)
