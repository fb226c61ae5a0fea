"""The pairs: a form in which the host arranges them, and a page on which anyone reads them."""

from collections.abc import Callable
from functools import partial

from pear_uno.table.commands import Command, Pair
from pear_uno.table.log.pairs import named_pairs
from pear_uno.table.log.state import TableState
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.draw.teams import mark
from pear_uno.ui.screen.pages.forms import Form, FormContent, Reader
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import GOLD, MUTED
from pear_uno.ui.screen.widgets import Paragraph, Row, choice
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.language import _
from pear_uno.ui.words.lobby import pair_of, players_needed


def pairs_page(window: Window, keyboard: Keyboard) -> Page:
    if "pair" in keyboard.offers:
        return _pairs_form(window, keyboard.seat)
    return Reader(window, _("Pairs"), partial(_pairs_text, keyboard))


def _pairs_form(window: Window, me: Seat) -> Form:
    def content() -> FormContent:
        assert me.scene
        state = me.scene.state
        rows = [*_pair_rows(state, me.send), Row(_("Done"), form.close)]
        intro = _("Partners sit opposite. Choose each one's partner, from the top down.")
        return FormContent(_("Pairs"), rows, _shortfall(state) or intro)

    form: Form = Form(window, content, floats=True, until=lambda: "pair" not in me.offers)
    return form


def _pair_rows(state: TableState, send: Callable[[Command], None]) -> list[Row]:
    """A row offers only those who are not in a row above, so it never undoes an earlier choice."""

    def pair_up(one: str, other: str) -> None:
        send(Pair(one, other))

    rows, free = [], sorted(state.names)  # Not in seat order, which changes with each choice.
    for one, other in named_pairs(state) if state.can_deal else ():
        offered = [name for name in free if name != one]
        if len(offered) > 1:
            rows.append(choice(one, offered, other, partial(pair_up, one)))
        else:
            rows.append(Row(one, value=other))
        free = [name for name in offered if name != other]
    return rows


def _pairs_text(keyboard: Keyboard, grid: Grid) -> list[Paragraph]:
    scene, view, text = keyboard.seat.scene, keyboard.seat.view, []
    assert scene
    state = scene.state
    if view and (partner := view.partner):
        title = _("Partner: {name}").format(name=state.names[partner.seat])
        cards = [span for card in partner.hand for span in (chip(card, grid.look), Span(" "))]
        text += [Paragraph([Span(title, GOLD)]), Paragraph(cards), Paragraph([])]
    for number, pair in enumerate(named_pairs(state)):
        text.append(Paragraph([Span(f"{mark(number, grid.look)} {pair_of(*pair)}")]))
    if not state.can_deal:
        text.append(Paragraph([Span(_shortfall(state), MUTED)]))
    return text


def _shortfall(state: TableState) -> str:
    return "" if state.can_deal else players_needed(state.options.rules, len(state.players))
