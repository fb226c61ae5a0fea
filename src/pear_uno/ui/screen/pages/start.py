"""The way into a game: a form for each question that `next_step` asks, and then the game's page."""

from functools import partial

from pear_uno.table.saves.archive.games import Archive
from pear_uno.table.updates import SavedTable
from pear_uno.text import NAME_LIMIT
from pear_uno.ui.launch import Launch
from pear_uno.ui.model import start
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.options import GamePicker, option_rows
from pear_uno.ui.screen.pages.past_games import GameList, after_reading
from pear_uno.ui.screen.pages.replay import ReplayPage
from pear_uno.ui.screen.pages.room import saved_table
from pear_uno.ui.screen.pages.room_form import RoomForm, password_form
from pear_uno.ui.screen.pages.stats import StatsPage
from pear_uno.ui.screen.pages.war import WarPage
from pear_uno.ui.screen.widgets import NumberField, Row, TextField, choice
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.language import _
from pear_uno.ui.words.sentence import or_numbers


def go_on(window: Window, launch: Launch) -> None:
    """Opens the next step over the earlier ones, so that Esc goes back through them."""
    if launch.mode == "stats":
        after_reading(window, Archive, lambda archive: window.open(StatsPage(window, archive)))
    elif launch.mode in ("resume", "replay"):
        after_reading(window, partial(start.next_step, launch), partial(_take, window))
    else:  # No session is live yet, and a thread would lose the keys typed ahead of a form.
        _take(window, start.next_step(launch))


def _take(window: Window, step: start.Step) -> None:
    if isinstance(step, start.Question):
        window.open(_form_for(window, step))
    elif isinstance(step, start.WarPlan):
        window.open(WarPage(window, step))
    elif isinstance(step, start.ReplayPlan):
        window.open(ReplayPage(window, step.hands))
    else:
        play(window, step)


def _form_for(window: Window, question: start.Question) -> Page:
    then = partial(go_on, window)
    match question:
        case start.AskName():
            return _name_form(window, question)
        case start.AskGame():
            return GamePicker(window, question.offered, lambda name: then(question.answer(name)))
        case start.AskBots():
            return _solo_form(window, question)
        case start.AskCount():
            return _hotseat_form(window, question)
        case start.AskPlayers():
            return _players_form(window, question)
        case start.AskReopen():
            return _reopen_form(window, question)
        case start.AskRoom():
            return RoomForm(window, question, then)
        case start.AskPassword():
            return password_form(window, question, then)
        case start.AskSaved():
            return GameList(window, question, then)


def _name_form(window: Window, question: start.AskName) -> Page:
    def done() -> None:
        launch = question.answer(field.text)
        form.close()
        go_on(window, launch)

    field = TextField(limit=NAME_LIMIT)
    rows = [Row(_("Name"), done, _("Other players see it. Settings can change it."), entry=field)]
    form = Form(window, lambda: FormContent(_("What is your name?"), rows))
    return form


def _solo_form(window: Window, question: start.AskBots) -> Page:
    bots = question.launch.bots_for()

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def deal() -> None:
        go_on(window, question.answer(question.nearest(bots)))

    def content() -> FormContent:
        note = _("How many you play against")
        rows = [
            Row(_("Deal"), deal, _("Enter starts the game")),
            choice(_("Bots"), question.counts, question.nearest(bots), set_bots, note),
            *option_rows(window, question.launch.options, window.change_settings),
        ]
        return FormContent(_("Play the bots"), rows)

    return Form(window, content)


def _hotseat_form(window: Window, question: start.AskCount) -> Page:
    bots, options = question.launch.bots_for(), question.launch.options
    people = NumberField(str(len(question.last_players) or 2), limit=4)

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def done() -> None:
        text = people.text.strip()
        people.select_all()  # Whoever comes back to it means to type another.
        if text.isdecimal():
            go_on(window, question.answer(int(text), bots))
        else:
            window.say(_("Type the number of players, such as 3"), warning=True)

    def content() -> FormContent:
        most = options().rules.max_players
        note = _("People at this keyboard: 2 to {most}").format(most=most)
        rows = [
            Row(_("Number of players"), done, note, entry=people),
            choice(_("Bots"), range(most - 1), bots, set_bots, _("To fill more seats")),
            *option_rows(window, options, window.change_settings, hotseat=True),
            Row(_("Go on"), done, _("Next: everyone's name")),
        ]
        return FormContent(_("Create a Session (hot-seat)"), rows)

    return Form(window, content)


def _players_form(window: Window, question: start.AskPlayers) -> Page:
    def done() -> None:
        go_on(window, question.answer(or_numbers([field.text for field in fields])))

    def go_down() -> None:
        form.press("down")

    blanks = or_numbers([""] * len(question.offered))
    fields = [
        TextField(name, limit=NAME_LIMIT, blank=blank)
        for name, blank in zip(question.offered, blanks, strict=True)
    ]
    rows = []
    for number, field in enumerate(fields, 1):
        label = _("Player {number}").format(number=number)
        rows.append(Row(label, done if number == len(fields) else go_down, entry=field))
    title = _("War") if question.launch.mode == "war" else _("Who is playing?")
    content = FormContent(title, [*rows, Row(_("Play"), done)], _("Type each player's name."))
    form = Form(window, lambda: content)
    return form


def _reopen_form(window: Window, question: start.AskReopen) -> Page:
    def answer(carry_on: bool) -> None:
        go_on(window, question.answer(carry_on))

    visit = question.visit
    reopen = _("Reopen {room}").format(room=visit.room)
    rows = [
        Row(reopen, partial(answer, True), _("The game goes on from its last move")),
        Row(_("Create a new room"), partial(answer, False), _("The old game stays saved")),
    ]
    intro = saved_table(SavedTable(visit.played_at, visit.totals))
    return Form(window, lambda: FormContent(_("Carry on this table?"), rows, intro))
