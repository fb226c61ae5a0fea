"""What opens over a hand in play: a colour or a player to pick, and other players' cards."""

from functools import partial

from pear_uno.fsm.cards import COLOUR, Colour
from pear_uno.fsm.events import Drew
from pear_uno.fsm.hand import Evidence
from pear_uno.table.commands import HoldBots
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.news import Happened
from pear_uno.ui.model.offers import Choice, WhichColour, WhichPlayer
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.draw.hand import draw_cards
from pear_uno.ui.screen.draw.prompt import draw_prompt
from pear_uno.ui.screen.pages.forms import Form, FormContent, Reader
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import Tip, back_tip, is_compact, paint_keys, paint_panel
from pear_uno.ui.screen.paint.grid import Grid, Look, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, joined, shorten, tag, width
from pear_uno.ui.screen.paint.tones import BRIGHT, DARK, GOLD, MUTED, PEAR, SUITS
from pear_uno.ui.screen.widgets import Paragraph, Row
from pear_uno.ui.screen.window import CONFIRM, Page, Window
from pear_uno.ui.words.cards import colour_name
from pear_uno.ui.words.hand import card_count
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.sentence import one_of

AFTER_EVIDENCE = 0.8  # For the eye to find the table again.


def open_picker(window: Window, keyboard: Keyboard, choice: Choice) -> None:
    if isinstance(choice, WhichColour):
        window.open(_ColourPicker(window, keyboard, choice))
    else:
        window.open(_SwapPicker(window, keyboard, choice))


def backs_page(window: Window, keyboard: Keyboard) -> Page:
    """Every rival's backs, in the order of play, for when their seats have no room for them."""

    def text(grid: Grid) -> list[Paragraph]:
        scene, view = keyboard.seat.scene, keyboard.seat.view
        if not (scene and view and view.backs and view.seat is not None):
            return [Paragraph([Span(_("Cards hidden"), MUTED)])]
        names = [shorten(name, 12) for name in scene.state.names]
        column, rows = max(map(width, names)) + 2, []
        for step in range(1, len(names)):
            seat = (view.seat + step * view.direction) % len(names)
            name = Span(names[seat] + " " * (column - width(names[seat])), BRIGHT)
            cards = joined(([chip(card, grid.look)] for card in view.backs[seat]), Span(" "))
            rows.append(Paragraph([name, *cards]))
        return rows

    return Reader(window, _("The backs of their cards"), text)


def _call_or_catch(keyboard: Keyboard, key: Press) -> bool:
    """These two cannot wait for a page to close."""
    if key in ("u", "c"):
        keyboard.do("call" if key == "u" else "catch")
    return key in ("u", "c")


def _call_tip(keyboard: Keyboard) -> list[Tip]:
    return [Tip("u", "UNO", 3)] if "call" in keyboard.offers else []


class _ColourPicker(Page):
    floats = True

    def __init__(self, window: Window, keyboard: Keyboard, choice: WhichColour) -> None:
        super().__init__(window)
        self._keyboard, self._choice = keyboard, choice
        self._colours = list(choice.moves)
        self._held = [COLOUR[card] for card in keyboard.seat.cards]
        self._cursor = self._colours.index(max(self._colours, key=self._held.count))

    @property
    def outdated(self) -> bool:
        return self._keyboard.seat.choice is not self._choice

    def draw(self, grid: Grid) -> None:
        lesson, moves = self._keyboard.seat.lesson, self._choice.moves
        letters = one_of(key.lower() for key in moves if not lesson or moves[key] == lesson.move)
        draw_prompt(
            grid, grid.message_row, self._keyboard, [_("Press {keys}").format(keys=letters)]
        )
        if is_compact(grid):
            box, gap = grid.box.split_rows(5)[0].centred(48, 5), 0
            grid.message_row = grid.box.row(-1)
        else:
            box, gap = grid.table_top.centred(56, 9), 1
        inside = paint_panel(grid, box, _("Name a colour"), PEAR).inset(-1)
        if self._keyboard.seat.armed:
            grid.write(box.inset(2), tag(_("UNO!"), DARK, GOLD), "right")
        pitch = inside.w // len(self._colours)
        left = inside.centred(pitch * len(self._colours) - gap, inside.h).x
        for number, colour in enumerate(self._colours):
            swatch = Box(left + number * pitch, inside.y + gap, pitch - gap, 5 if gap else 3)
            self._draw_swatch(grid, swatch, colour, chosen=number == self._cursor)
        tips = [Tip("←→", pgettext("footer", "move")), Tip("enter", pgettext("footer", "pick"), 2)]
        paint_keys(grid, [*tips, *_call_tip(self._keyboard), back_tip()])

    def _draw_swatch(self, grid: Grid, box: Box, colour: Colour, chosen: bool) -> None:
        suit, letter, count = SUITS[colour], colour.lower(), self._held.count(colour)
        grid.fill(box, suit.paper)
        grid.frame(box, suit.ink, heavy=chosen)
        grid.write(box.row(1), Span(colour_name(colour).upper(), suit.ink), "centre")
        if box.h > 3:
            held = ngettext("{count} in hand", "{count} in hand", count).format(count=count)
            grid.write(box.row(3), Span(held, suit.ink), "centre")
        key = f" ▲ {letter} ▲ " if chosen else f" {letter} "
        grid.write(box.row(box.h), Span(key, PEAR), "centre")
        grid.spot(box._replace(h=box.h + 1), letter)

    def press(self, key: Press) -> None:
        me, colours = self._keyboard.seat, self._colours
        by_letter: dict[Press, Colour] = {colour.lower(): colour for colour in colours}
        match key:
            case "left" | "up" | "right" | "down" | "tab":
                self._cursor = (self._cursor + (-1 if key in ("left", "up") else 1)) % len(colours)
            case _ if key in by_letter:
                me.answer(by_letter[key])
            case _ if key in CONFIRM:
                me.answer(colours[self._cursor])
            case "esc":
                me.cancel_choice()
            case _:
                _call_or_catch(self._keyboard, key)


class _SwapPicker(Form):
    def __init__(self, window: Window, keyboard: Keyboard, choice: WhichPlayer) -> None:
        self._keyboard, self._choice = keyboard, choice
        super().__init__(
            window, self._content, floats=True, until=lambda: keyboard.seat.choice is not choice
        )

    def tips(self) -> list[Tip]:
        return [*_call_tip(self._keyboard), *super().tips()]

    def draw(self, grid: Grid) -> None:
        draw_prompt(grid, grid.message_row, self._keyboard, [_("Pick a player")])
        paint_keys(grid, self.tips())
        self.place_panel(grid, grid.box.split_rows(-1)[0] if is_compact(grid) else grid.table_top)

    def press(self, key: Press) -> None:
        if not _call_or_catch(self._keyboard, key):
            super().press(key)

    def close(self) -> None:
        self._keyboard.seat.cancel_choice()

    def _content(self) -> FormContent:
        me = self._keyboard.seat
        assert me.scene and me.view
        names, counts = me.scene.state.names, me.view.counts
        rows = [
            Row(names[seat], partial(me.answer, seat), value=card_count(counts[seat]))
            for seat in self._choice.moves
        ]
        title = _("Swap hands with")
        return FormContent(title + " · " + _("UNO!") if me.armed else title, rows)


class EvidencePage(Page):
    """The hand that a challenge uncovered, for the challenger alone."""

    floats = True

    def __init__(self, window: Window, keyboard: Keyboard, shown: Evidence) -> None:
        super().__init__(window)
        assert keyboard.seat.scene
        self._keyboard, self._shown = keyboard, shown
        self._name = keyboard.seat.scene.players[shown.seat].name

    def draw(self, grid: Grid) -> None:
        shown, small = self._shown, is_compact(grid)
        top = grid.box.split_rows(-1 if small else grid.box.h * 3 // 5)[0]
        box = top.centred(min(max(10 * len(shown.cards) + 3, 56), 78), 9 if small else 11)
        grid.dim()
        inside = paint_panel(grid, box, _("A bluff!") if shown.guilty else _("No bluff"), GOLD)
        inside = grid.paragraph(inside, self._verdict(grid.look))
        inside = grid.paragraph(inside, Span(_("{name} shows you:").format(name=self._name)))
        draw_cards(grid, inside.split_rows(1)[1] if inside.h > 7 else inside, shown.cards)
        grid.spot(grid.box, "enter")
        paint_keys(grid, [Tip("enter", pgettext("footer", "close"))])

    def decides(self, key: str) -> bool:
        """Any key closes it for good. Only a call or a catch may come before it has been seen."""
        return key not in ("u", "c")

    def press(self, key: Press) -> None:
        self.close()
        if not self._keyboard.seat.room:
            self._keyboard.send(HoldBots(AFTER_EVIDENCE))
        _call_or_catch(self._keyboard, key)

    def _verdict(self, look: Look) -> TextLine:
        """Who draws for the challenge, and why."""
        for news in reversed(self._keyboard.seat.feed):
            match news:
                case Happened(Drew(reason="challenge")):
                    return tell(news, look)
        return []
