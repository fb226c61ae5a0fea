"""The pairs: a form in which the host arranges them, and a page on which anyone reads them."""

from collections.abc import Callable
from functools import partial

from pear_uno.table.commands import Command, Pair
from pear_uno.table.log.state import TableState
from pear_uno.table.pairs import named_pairs
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.teams import mark
from pear_uno.ui.screen.pages.forms import Form, FormContent, Reader
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import GOLD, MUTED
from pear_uno.ui.screen.widgets import Paragraph, Row, choice
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.screen.menus import FormWords
from pear_uno.ui.words.teams import TeamWords, pair_of, players_needed


def pairs_page(
    window: Window, model: GameModel, controls: Controls | None, send: Callable[[Command], None]
) -> Page:
    """`controls` are those of the hand in play, if there is one."""
    if model.scene and model.scene.in_charge and model.scene.phase == "lobby":
        return _pairs_form(window, model, send)
    return Reader(window, TeamWords().title, partial(_pairs_text, model, controls))


def _pairs_form(window: Window, model: GameModel, send: Callable[[Command], None]) -> Form:
    def content() -> FormContent:
        assert model.scene
        state, words = model.scene.state, TeamWords()
        rows = [*_pair_rows(state, send), Row(FormWords().done, form.close)]
        return FormContent(words.title, rows, _shortfall(state) or words.intro)

    def is_over() -> bool:
        return not (model.scene and model.scene.in_charge and model.scene.phase == "lobby")

    form: Form = Form(window, content, floats=True, until=is_over)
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


def _pairs_text(model: GameModel, controls: Controls | None, grid: Grid) -> list[Paragraph]:
    assert model.scene
    state, text = model.scene.state, []
    if controls and controls.face_up and (partner := controls.view.partner):
        title = TeamWords().partner.format(name=controls.scene.players[partner.seat].name)
        cards = [span for card in partner.hand for span in (chip(card, grid.look), Span(" "))]
        text += [Paragraph([Span(title, GOLD)]), Paragraph(cards), Paragraph([])]
    for number, pair in enumerate(named_pairs(state)):
        text.append(Paragraph([Span(f"{mark(number, grid.look)} {pair_of(*pair)}")]))
    return text + [Paragraph([Span(_shortfall(state), MUTED)])] * (not state.can_deal)


def _shortfall(state: TableState) -> str:
    return "" if state.can_deal else players_needed(state.options.rules, len(state.players))
