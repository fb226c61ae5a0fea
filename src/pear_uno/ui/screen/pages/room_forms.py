"""The forms that lead into a room, as its host or as a guest."""

import re
from dataclasses import replace
from functools import partial

from pear_uno.swarm.room_names import make_room_name, read_room_name, suggest_room_name
from pear_uno.table import saves
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import SavedTable
from pear_uno.text import clean, clean_name
from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.names import with_name
from pear_uno.ui.screen.widgets.field import TextField
from pear_uno.ui.screen.widgets.rows import Row
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.screen.menus import MenuWords, StartWords
from pear_uno.ui.words.screen.room import QuestionWords, SearchWords, saved_table

TYPING_LIMIT = 200
_INVITATION = re.compile(r"pear-uno +join +(?:'(?P<quoted>[^']+)'|(?P<bare>\S+))(?P<options> .*)?")


def join(window: Window) -> None:
    with_name(window, partial(_new_room, window, "join"))


def host(window: Window) -> None:
    """With no room named, the one that was left unfinished is offered first."""
    launch, words = window.launch, QuestionWords()
    afresh = partial(with_name, window, partial(_new_room, window, "host"))
    saved = None if launch.room or launch.reopen == "never" else saves.unfinished_room()
    if saved is None:
        afresh()
        return
    room, name = clean(saved.began.room), clean_name(saved.began.name)
    locked = saved.began.password
    totals = tuple((clean_name(player.name), player.score) for player in saved.state.players)
    table = SavedTable(saved.path.stat().st_mtime, totals)

    def reopen() -> None:
        plan = replace(_plan(window, "host", room, name), reopen="always")
        if locked and not plan.password:
            _ask_room(window, plan, StartWords().password_again)
        else:
            play(window, plan)

    if launch.reopen == "always":
        reopen()
        return
    rows = [
        Row(words.reopen_room.format(room=room), reopen, words.reopen_note),
        Row(words.new_room, afresh, words.anew_note),
    ]
    window.open(Form(window, lambda: FormContent(words.saved_title, rows, saved_table(table))))


def _new_room(window: Window, mode: Mode, name: str) -> None:
    launch = window.launch
    plan = _plan(window, mode, launch.room or (make_room_name() if mode == "host" else ""), name)
    if launch.mode == mode and plan.room:
        play(window, plan)
    else:
        _ask_room(window, plan)


def _plan(window: Window, mode: Mode, room: str, name: str) -> RoomPlan:
    launch = window.launch
    hosting = launch.options(mode, window.settings) if mode == "host" else None
    bots = launch.bots_for(mode)
    return RoomPlan(
        room, name, launch.network, launch.password, hosting, bots, launch.reopen or "ask"
    )


def _ask_room(window: Window, plan: RoomPlan, password_intro: str = "") -> None:
    def done() -> None:
        invitation = _INVITATION.fullmatch(where.text.strip())  # Friends paste the whole line.
        if invitation and invitation["options"]:
            window.say(words.line_has_options, warning=True)
            return
        typed = invitation["quoted"] or invitation["bare"] if invitation else where.text
        play(window, replace(plan, room=read_room_name(typed), password=password.text))

    def content() -> FormContent:
        title = (MenuWords().host if plan.hosting else MenuWords().join)[0]
        note = words.host_note if plan.hosting else words.join_note
        if meant := not plan.hosting and suggest_room_name(where.text):
            note = SearchWords().suggestion.format(room=meant.replace("-", " "))
        rows = [
            Row(words.room, done, note, entry=where),
            Row(words.password, done, words.password_note, entry=password),
            Row(title, done),
        ]
        return FormContent(title, rows, password_intro)

    words = StartWords()
    where = TextField(plan.room, limit=TYPING_LIMIT, wraps=True)
    password = TextField(plan.password, limit=TYPING_LIMIT, blank=words.no_password, secret=True)
    window.open(form := Form(window, content))
    if password_intro:
        form.press("down")
