"""The form for a room's name and password: to create a room, to join one, or to correct either."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from pear_uno.errors import Problem
from pear_uno.swarm.listing import Listing, listed_rooms
from pear_uno.swarm.room_names import is_made_up, suggest_room_name
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.archive.rooms import Visit
from pear_uno.ui.invitation import PLACEHOLDER, read_invitation
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.widgets import Row, TextField, switch
from pear_uno.ui.screen.window import PASTE_LIMIT, Window
from pear_uno.ui.words.listing import about_listing
from pear_uno.ui.words.past_games import ListWords, last_visit
from pear_uno.ui.words.screen.menus import MenuWords, StartWords
from pear_uno.ui.words.screen.room import EntryWords, SearchWords

TYPING_LIMIT = PASTE_LIMIT - 1  # So that a paste that is too long is said to be.
_PASSWORD_ROW = 1


class RoomForm(Form):
    def __init__(
        self,
        window: Window,
        plan: RoomPlan,
        submit: Callable[[RoomPlan], None],
        *,
        recent: Sequence[Visit] = (),
        floats: bool = False,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(window, self._content, floats=floats, until=until)
        self._submit, self._recent = submit, recent
        self._intro = ""
        self._listed = None if plan.hosting else listed_rooms(plan.network.scope, window.redraw)
        self._fill_in(plan)
        window.spawn(self._listen_while_on_top)

    @property
    def is_edited(self) -> bool:
        return (self._room.text, self._password.text) != (self._plan.room, self._plan.password)

    def ask_for_password(self, plan: RoomPlan, why: str) -> None:
        self._intro = why
        self._fill_in(replace(plan, password=""))
        self._room.type("end")  # It is settled, so it is no longer shown as selected.
        self.rows.update(self.content().rows, self._size[0])
        self.rows.move_to(_PASSWORD_ROW)

    def _fill_in(self, plan: RoomPlan) -> None:
        self._plan, blank = plan, "" if self._intro else StartWords().no_password
        self._room = TextField(plan.room, limit=TYPING_LIMIT, wraps=True)
        self._password = TextField(plan.password, limit=TYPING_LIMIT, blank=blank, secret=True)

    def _content(self) -> FormContent:
        words, own, plan = StartWords(), EntryWords(), self._plan
        title = (MenuWords().host if plan.hosting else MenuWords().join)[0]
        optional = "" if self._intro else words.password_note
        rows = [
            Row(words.room, self._done, self._room_note(), entry=self._room),
            Row(words.password, self._done, optional, entry=self._password),
            *[switch(own.list_it, plan.listed, self._list, own.list_note)] * bool(plan.hosting),
            Row(title, self._done),
            *map(self._recent_row, self._recent),
        ]
        rows += map(self._listed_row, self._listed.listings if self._listed else ())
        return FormContent(title, rows, self._intro)

    def _listed_row(self, listing: Listing) -> Row:
        join = partial(self._join_listed, listing)
        return Row(EntryWords().nearby, join, about_listing(listing), _as_words(listing.room))

    def _recent_row(self, visit: Visit) -> Row:
        plan = replace(self._plan, room=visit.room, password="")
        join = partial(self._enter_locked if visit.has_password else self._submit, plan)
        return Row(ListWords().recent, join, last_visit(visit.played_at), _as_words(visit.room))

    def _room_note(self) -> str:
        if self._plan.hosting:
            return StartWords().host_note
        with suppress(Problem):
            room = read_invitation(self._room.text, self._plan.network).room
            if meant := suggest_room_name(room):
                return SearchWords().suggestion.format(room=meant.replace("-", " "))
            if room != self._room.text.strip():
                return EntryWords().leads_to.format(room=room)
        return StartWords().join_note

    def _list(self, on: bool) -> None:
        self._plan = replace(self._plan, listed=on)

    def _done(self) -> None:
        found = read_invitation(self._room.text, self._plan.network)
        plan = replace(self._plan, room=found.room, network=found.network)
        if found.password == PLACEHOLDER:
            self._enter_locked(plan)
        else:
            self._submit(replace(plan, password=found.password or self._password.text))

    def _join_listed(self, listing: Listing) -> None:
        plan = replace(self._plan, room=listing.room, password="")
        (self._enter_locked if listing.locked else self._submit)(plan)

    def _enter_locked(self, plan: RoomPlan) -> None:
        if self._password.text:
            self._submit(replace(plan, password=self._password.text))
        else:
            self.ask_for_password(plan, EntryWords().has_password)

    async def _listen_while_on_top(self) -> None:
        if self._listed:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listed.listen)
                while self.window.pages[-1:] == [self]:  # noqa: ASYNC110
                    await trio.sleep(1)
                nursery.cancel_scope.cancel()


def _as_words(room: str) -> str:
    """A made-up name is shown as words, so that it wraps between them."""
    return room.replace("-", " ") if is_made_up(room) else room
