"""The forms for a room's name and password: to create a room, to join one, or to correct either."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import trio

from pear_uno.errors import Problem
from pear_uno.swarm.listing import ListedRooms, listed_rooms
from pear_uno.swarm.room_names import is_made_up, suggest_room_name
from pear_uno.ui.invitation import PLACEHOLDER, read_invitation
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.start import AskPassword, AskRoom
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.widgets import Row, TextField, switch
from pear_uno.ui.screen.window import PASTE_LIMIT, Page, Window
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.lobby import about_listing
from pear_uno.ui.words.past_games import last_visit

TYPING_LIMIT = PASTE_LIMIT - 1  # So that a paste that is too long is said to be.


class RoomForm(Form):
    def __init__(
        self,
        window: Window,
        question: AskRoom,
        then: Callable[[Launch], None],
        *,
        floats: bool = False,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(window, self._content, floats=floats, until=until)
        launch = question.launch
        self._question, self._then = question, then
        self._hosting = launch.mode == "host"
        self._switches = {"listed": launch.listed, "phones": launch.phones}
        self._given_password = "" if launch.password == PLACEHOLDER else launch.password
        self._room = TextField(question.offered, limit=TYPING_LIMIT, wraps=True)
        self._password = TextField(
            self._given_password,
            limit=TYPING_LIMIT,
            blank=pgettext("password", "none"),
            secret=True,
        )
        self._nearby = None if self._hosting else listed_rooms(launch.network.scope, window.redraw)
        self._listening = False
        self._note_for = lru_cache(1)(self._room_note)  # A suggestion takes milliseconds to find.

    @property
    def is_edited(self) -> bool:
        given = self._question.offered, self._given_password
        return (self._room.text, self._password.text) != given

    def before_frame(self) -> None:
        if self._nearby and not self._listening:
            self._listening = True
            self.window.spawn(partial(self._listen_while_on_top, self._nearby))

    def _content(self) -> FormContent:
        title = _("Create room") if self._hosting else _("Join room")
        optional = _("Optional. Everyone types the same one.")
        rows = [
            Row(_("Room"), self._done, self._note_for(self._room.text), entry=self._room),
            Row(_("Password"), self._done, optional, entry=self._password),
        ]
        if self._hosting:
            note = _("Everyone on this network sees its name in Join room")
            rows.append(self._switch("listed", _("List it"), note))
            note = _("Friends on this Wi-Fi scan a code, and play in their browser")
            rows.append(self._switch("phones", _("Phones"), note))
        rows.append(Row(title, self._done))
        for visit in self._question.recent:
            join = partial(self._pick, partial(self._question.answer_recent, visit))
            note = last_visit(visit.played_at)
            rows.append(Row(pgettext("room", "Recent"), join, note, _as_words(visit.room)))
        for listing in self._nearby.listings if self._nearby else ():
            join = partial(self._pick, partial(self._question.answer_listed, listing))
            rows.append(Row(_("Nearby"), join, about_listing(listing), _as_words(listing.room)))
        return FormContent(title, rows)

    def _switch(self, name: str, label: str, note: str) -> Row:
        return switch(label, self._switches[name], partial(self._switches.__setitem__, name), note)

    def _room_note(self, typed: str) -> str:
        if self._hosting:
            return _("Keep this name, or type your own")
        with suppress(Problem):
            room = read_invitation(typed, self._question.launch.network).room
            if meant := suggest_room_name(room):
                return _("Did you mean {room}?").format(room=meant.replace("-", " "))
            if room != typed.strip():
                return _("This leads to the room {room}").format(room=room)
        return _("The name that the host gave you, or their whole line")

    def _done(self) -> None:
        self._then(self._question.answer(self._room.text, self._password.text, **self._switches))

    def _pick(self, answer: Callable[[str], Launch]) -> None:
        self._then(answer(self._password.text))

    async def _listen_while_on_top(self, nearby: ListedRooms) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(nearby.listen)
            await self.window.changed.until(lambda: self.window.top is not self)
            self._listening = False
            nursery.cancel_scope.cancel()


def password_form(window: Window, question: AskPassword, then: Callable[[Launch], None]) -> Page:
    def done() -> None:
        then(question.answer(field.text))

    intro = {
        "again": _("Type the room's password again."),
        "locked": _("This room has a password, which its host can tell you."),
        "optional": _("Optional. Everyone types the same one."),
    }[question.why]
    field = TextField(limit=TYPING_LIMIT, secret=True)
    room = _("Room {room}").format(room=_as_words(question.launch.room or ""))
    rows = [Row(_("Password"), done, room, entry=field)]
    return Form(window, lambda: FormContent(_("Password"), rows, intro))


def _as_words(room: str) -> str:
    """A made-up name is shown as words, so that it wraps between them."""
    return room.replace("-", " ") if is_made_up(room) else room
