"""The dialogs that every game has, offline or in a room."""

from collections.abc import Callable

from pear_uno.table.log.state import TableState
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, Reader, read_sections
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, styled
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR
from pear_uno.ui.screen.widgets import Paragraph, Row
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.lists import all_of
from pear_uno.ui.words.manual import uno_rules
from pear_uno.ui.words.screen.keys import KeyWords, table_keys
from pear_uno.ui.words.screen.room import QuestionWords
from pear_uno.ui.words.screen.scores import SheetWords
from pear_uno.ui.words.screen.table import GameWords
from pear_uno.ui.words.visits import leaving


def help_page(window: Window, model: GameModel) -> Page:
    rules = uno_rules(model.scene.state.options.rules if model.scene else None)
    return read_sections(window, KeyWords().help_title, [*table_keys(bool(model.room)), *rules])


def score_sheet(window: Window, state: TableState) -> Page:
    """Totals first, since they matter most, then each hand from the latest."""
    words, target = SheetWords(), state.options.target
    text = [
        Paragraph([Span(words.first_to.format(points=target) if target else words.totals, GOLD)])
    ]
    for player in sorted(state.players, key=lambda player: -player.score):
        text.append(Paragraph([Span(player.name)], [Span(f"{player.score:>6}  ", BRIGHT)]))
    if state.sheet:
        text += [Paragraph([]), Paragraph([Span(words.hands, GOLD)])]
    for row in reversed(state.sheet):
        won = styled(words.row, MUTED, number=row.hand, name=Span(all_of(row.winners)))
        text.append(Paragraph(won, [Span(f"{row.points:>+6}  ", PEAR)]))
    return Reader(window, words.title, lambda _: text)


def recent_moves(window: Window, model: GameModel) -> Page:
    """The latest first, for when the table has no room to show them."""

    def text(grid: Grid) -> list[Paragraph]:
        told = [Paragraph(tell(news, grid.look)) for news in reversed(model.feed)]
        return told or [Paragraph([Span(words.no_moves)])]

    words = GameWords()
    return Reader(window, words.moves_and_chat_title if model.room else words.moves_title, text)


def pause(window: Window, leave: Callable[[], None]) -> Page:
    words = GameWords()
    rows = [
        Row(words.carry_on, lambda: form.close(), words.carry_on_note, keys=("p",)),
        Row(words.quit, leave, words.saved),
    ]
    form: Form = Form(window, lambda: FormContent(words.paused, rows), floats=True)
    return form


def quit_question(window: Window, model: GameModel, leave: Callable[[], None]) -> Page:
    """In a room, what it says follows the room for as long as it is open."""
    if not model.room:
        game = GameWords()
        asked = game.quit_title, game.saved
        return Question(window, lambda: asked, game.quit, game.keep_playing, leave)

    def content() -> tuple[str, str]:
        return words.leave_title, leaving(model.status) if model.status else ""

    words = QuestionWords()
    return Question(window, content, words.leave, words.stay, leave)
