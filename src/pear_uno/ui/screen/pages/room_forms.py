"""The forms that lead into a room, as its host or as a guest."""

from dataclasses import replace
from functools import partial

from pear_uno.swarm.room_names import make_room_name
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves import store
from pear_uno.table.saves.archive.rooms import Visit, recent_rooms
from pear_uno.table.updates import SavedTable
from pear_uno.text import clean, clean_name
from pear_uno.ui.invitation import PLACEHOLDER
from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.names import with_name
from pear_uno.ui.screen.pages.room_entry import RoomForm
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.screen.menus import StartWords
from pear_uno.ui.words.screen.room import EntryWords, QuestionWords, saved_table


def join(window: Window) -> None:
    with_name(window, partial(_new_room, window, "join"))


def rejoin(window: Window, visit: Visit) -> None:
    plan = visit.plan(window.launch.network, window.launch.password)
    if visit.has_password and not plan.password:
        _ask_room(window, plan, StartWords().password_again)
    else:
        play(window, plan)


def host(window: Window) -> None:
    """With no room named, the one that was left unfinished is offered first."""
    launch, words = window.launch, QuestionWords()
    afresh = partial(with_name, window, partial(_new_room, window, "host"))
    saved = None if launch.room or launch.reopen == "never" else store.unfinished_room()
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
    if mode == "join" and plan.password == PLACEHOLDER:
        _ask_room(window, plan, EntryWords().has_password)
    elif launch.mode == mode and plan.room:
        play(window, plan)
    else:
        _ask_room(window, plan)


def _plan(window: Window, mode: Mode, room: str, name: str) -> RoomPlan:
    launch = window.launch
    hosting = launch.options(mode, window.settings) if mode == "host" else None
    bots, reopen = launch.bots_for(mode), launch.reopen or "ask"
    return RoomPlan(
        room, name, launch.network, launch.password, hosting, bots, reopen, launch.listed
    )


def _ask_room(window: Window, plan: RoomPlan, why_password: str = "") -> None:
    recent = [] if plan.room else recent_rooms()
    window.open(form := RoomForm(window, plan, partial(play, window), recent=recent))
    if why_password:
        form.ask_for_password(plan, why_password)
