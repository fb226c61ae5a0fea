"""The code that lets phones in, and who has come by it."""

import re

from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.phone.address import QrRows
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, back_tip, paint_bars
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, Tone
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.phones import how_to_join, how_to_move_own_hand
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, with_stop

# A scanner needs true black and white, whatever the terminal's theme.
_WHITE, _BLACK = Tone(231, "white", "white", loud=True), Tone(16, "black")
_TEXT_WIDTHS = 28, 56  # The least that is worth a column beside the code, and the most.


class PhonesPage(Page):
    def __init__(self, window: Window, keyboard: Keyboard, phones: Phones) -> None:
        super().__init__(window)
        self._keyboard, self._phones = keyboard, phones
        self._opened_during = self._hand_in_play()
        self._is_inverted = False
        self._has_other_addresses = len(phones.addresses) > 1

    @property
    def outdated(self) -> bool:
        """The table must be in sight once a hand is dealt, or this player's moves to a phone."""
        return self._phones.url is None or self._hand_in_play() not in (None, self._opened_during)

    def draw(self, grid: Grid) -> None:
        tips = [Tip("x", pgettext("footer", "phones off"), 2), back_tip()]
        if self._has_other_addresses:
            tips.insert(0, Tip("tab", pgettext("footer", "other address")))
        if grid.look.colours == 1:  # Without colour, black and white depend on the theme.
            tips.insert(0, Tip("i", pgettext("footer", "invert")))
        body, code = paint_bars(grid, _("Phones"), tips), self._phones.qr_rows
        # Without half blocks, each of the code's squares takes two whole cells.
        scale = 1 if grid.look.unicode else 2
        w, h = scale * len(code[0]), scale * len(code)
        least, most = _TEXT_WIDTHS
        if h <= body.h and w + 3 + least <= body.w:
            left, text = body.centred(w + 3 + most, body.h).inset(1).split_columns(w)
            self._paint_code(grid, left.centred(w, h), code)
            self._draw_text(grid, text.split_columns(2)[1], "")
        elif h + 2 <= body.h and w <= body.w:
            above, text = body.centred(max(w, most), h + 12).split_rows(h)
            self._paint_code(grid, above.centred(w, h), code)
            self._draw_text(grid, text, "")
        else:
            needed = f"{w + 3 + least}×{h + 2}"
            larger = _("The code shows in a window of {size}.").format(size=needed)
            self._draw_text(grid, body.centred(most, body.h), larger)

    def press(self, key: Press) -> None:
        if key in ("esc", "enter", "q", "j"):
            self.close()
        elif key == "x":
            self._phones.switch(on=False)
        elif key == "i":
            self._is_inverted = not self._is_inverted
        elif key == "tab" and self._has_other_addresses:
            self._phones.next_address()

    def _hand_in_play(self) -> tuple[int, bool] | None:
        scene = self._keyboard.holder.scene
        if not (scene and scene.state.in_hand):
            return None
        return scene.state.hand, self._keyboard.hand_is_on_phone

    def _paint_code(self, grid: Grid, box: Box, code: QrRows) -> None:
        """Only spaces and lower half blocks: fonts leave gaps in the other blocks."""
        swapped = self._is_inverted and grid.look.colours == 1
        for y, row in enumerate(code):
            for x, halves in enumerate(row):
                top, bottom = (_WHITE if is_dark == swapped else _BLACK for is_dark in halves)
                if grid.look.unicode:
                    grid.text(box.x + x, box.y + y, " " if top is bottom else "▄", bottom, top)
                else:
                    grid.fill(Box(box.x + 2 * x, box.y + 2 * y, 2), top)
                    grid.fill(Box(box.x + 2 * x, box.y + 2 * y + 1, 2), bottom)

    def _draw_text(self, grid: Grid, box: Box, in_place_of_code: str) -> None:
        """The paragraphs that fit, of which the first ones matter most."""
        phones = self._phones
        news = Span(_("Waiting for a phone…"), MUTED)
        if phones.names:
            news = Span(_("On phones: {names}").format(names=all_of(phones.names)), BRIGHT)
        elif phones.advice:
            news = Span(with_stop(explain(phones.advice)), GOLD)
        paragraphs = [
            news,
            Span(in_place_of_code or how_to_join()),
            Span(how_to_move_own_hand(), MUTED),
        ]
        if phones.tunnel_target:
            tunnel = _("Your tunnel must lead to {target}").format(target=phones.tunnel_target)
            paragraphs.insert(1, Span(tunnel))
        url = phones.url or ""
        parts = [url] if len(url) <= box.w else re.split("(?=/[^/]*$)", url)
        address = [line for part in parts for line in wrap([Span(part, PEAR)], box.w)]
        wrapped = [address, *(wrap([paragraph], box.w) for paragraph in paragraphs)]
        gap: list[TextLine] = [[]] if sum(map(len, wrapped)) + len(wrapped) <= box.h else []
        lines = [*wrapped[0]]
        for more in wrapped[1:]:
            if len(lines) + len(more) <= box.h:
                lines += [*gap, *more]
        grid.lines(box.centred(box.w, len(lines)), lines)
