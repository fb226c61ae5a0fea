"""Table talk. Its pages take the footer's place, so that the table stays in sight."""

import urwid

from pear_uno.table.commands import REACTIONS, React, Say
from pear_uno.text import CHAT_LIMIT
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.paint.chrome import Tip, back_tip, paint_keys
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import line_width, tag
from pear_uno.ui.screen.paint.tones import DARK, PEAR, RAISED
from pear_uno.ui.screen.widgets import TextField
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.language import _
from pear_uno.ui.words.talk import reaction_words

REACTION_KEYS: dict[Press, React] = {
    str(number): React(reaction) for number, reaction in enumerate(REACTIONS, 1)
}


class ReactionPage(Page):
    """Shows which key says what. The keys work without it too."""

    floats = True

    def __init__(self, window: Window, seat: Seat) -> None:
        super().__init__(window)
        self._seat = seat

    def draw(self, grid: Grid) -> None:
        tips = [Tip(str(key), reaction_words(act.reaction)) for key, act in REACTION_KEYS.items()]
        tips.append(back_tip())
        grid.spot(grid.box, "esc")
        if sum(line_width(tip.line(grid.look)) + 2 for tip in tips) - 2 > grid.box.w:
            paint_keys(grid, tips[:4], row=-2)
            tips = tips[4:]
        paint_keys(grid, tips)

    def press(self, key: Press) -> None:
        self.close()
        if key in REACTION_KEYS:
            self._seat.send(REACTION_KEYS[key])


class ChatPage(Page):
    floats = True

    def __init__(self, window: Window, seat: Seat) -> None:
        super().__init__(window)
        self._seat = seat
        self._field = TextField(limit=CHAT_LIMIT, blank=_("Enter sends, Esc cancels"))

    @property
    def typing(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        above, row = grid.box.split_rows(-1)
        grid.spot(above, "esc")
        grid.fill(row, RAISED)
        label = grid.write(row, tag(_("Say"), DARK, PEAR))
        grid.place(row.split_columns(label.w + 1)[1], urwid.Filler(self._field))

    def press(self, key: Press) -> None:
        if key in ("enter", "esc"):
            self.close()
            if key == "enter" and self._field.text.strip():
                self._seat.send(Say(self._field.text))
        elif isinstance(key, str):
            self._field.type(key)
