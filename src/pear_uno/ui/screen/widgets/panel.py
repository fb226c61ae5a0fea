"""The framed box that a dialog lies in."""

import urwid

from pear_uno.ui.screen.paint.tones import BRIGHT, PANEL, PEAR
from pear_uno.ui.screen.widgets.text import on_panel

MARGINS = 4  # The columns that its frame and padding take.


def panel(body: urwid.Widget, title: str) -> urwid.Widget:
    framed = urwid.LineBox(
        on_panel(urwid.Padding(body, left=1, right=1)),
        title_align="left",
        tlcorner="╭",
        trcorner="╮",
        blcorner="╰",
        brcorner="╯",
    )
    if title:
        framed.title_widget.set_text(["─", ((BRIGHT, PANEL), f" {title} ")])
    return urwid.AttrMap(framed, {None: (PEAR, PANEL)})
