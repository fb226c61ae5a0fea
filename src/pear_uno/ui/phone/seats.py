"""Who may come in from a phone, and the task that keeps each one's seat.

The code's invitation lets a person type a name, and gives them a token of their own. A name that
already has a seat gives nothing until the player at the terminal agrees.
"""

import secrets
from dataclasses import replace
from functools import partial

import trio

from pear_uno.errors import Problem, Reason, Refusal, ungrouped
from pear_uno.room.phones import PhoneSession
from pear_uno.room.reasons import TooManyPhones
from pear_uno.room.session import Room
from pear_uno.room.wire import MAX_PHONES
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.table.commands import Quit
from pear_uno.table.updates import Notice
from pear_uno.text import clean_name, find_name
from pear_uno.ui import reasons
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.phone.phone import REQUEST_BURST, REQUEST_INTERVAL, SILENCE, Phone
from pear_uno.ui.phone.tokens import OWN_TAG, TOKEN_SIZE, Tokens, new_secret
from pear_uno.waiting import Broadcast, first_of

CLAIM_TIME = 120.0
JOIN_BURST, JOIN_INTERVAL = 2 * MAX_PHONES, 5.0


class PhoneSeats:
    def __init__(
        self,
        keyboard: Keyboard,
        tokens: Tokens,
        invitation: str,
        nursery: trio.Nursery,
        changed: Broadcast,
    ) -> None:
        """`keyboard` is the terminal's. `changed` hears of what the terminal shows."""
        assert isinstance(keyboard.session, Room) and keyboard.holder.room
        self._room = keyboard.session
        self._plan, self._keyboard, self._tokens = keyboard.holder.room, keyboard, tokens
        self._nursery, self._changed = nursery, changed
        self.id = tokens.id
        self.invitation = invitation
        self.requests = RateLimit(REQUEST_BURST, REQUEST_INTERVAL)  # With the invitation.
        self.has_been_visited = False
        self.claims: dict[str, reasons.PhoneAsksForSeat] = {}  # By token.
        self._joins = RateLimit(JOIN_BURST, JOIN_INTERVAL)
        self._phones: dict[str, Phone] = {}  # By token.

    @property
    def own_name(self) -> str:
        return self._keyboard.holder.name or self._plan.name

    @property
    def phones(self) -> list[Phone]:
        """Those that have a seat, are watching, or are knocking."""
        return [phone for phone in self._phones.values() if phone.keyboard and not phone.farewell]

    def has_seat(self, token: str) -> bool:
        return self._tokens.find(token) is not None

    def owner_of(self, secret: str) -> "Phone | PhoneSeats | None":
        """The invitation is ours. A token from an earlier run takes its seat again."""
        if secret not in self._phones and (kept := self._tokens.find(secret)):
            self._seat(secret, Phone(kept.tag, kept.name))
        is_invited = secrets.compare_digest(secret.encode(), self.invitation.encode())
        owner = self if is_invited else self._phones.get(secret)
        if owner and not self.has_been_visited:
            self.has_been_visited = True
            self._changed.notify()
        return owner

    async def join(self, typed: str) -> str:
        """Gives the new phone's token."""
        if not (name := clean_name(typed)):
            raise Refusal(reasons.BlankName())
        names = {seat.tag: seat.name for seat in self._tokens.seats} | {OWN_TAG: self.own_name}
        place = find_name(name, list(names.values()))
        taken = None if place is None else list(names)[place]
        is_full = taken is None and len(self.phones) >= MAX_PHONES
        if is_full or not self._joins.spend(trio.current_time()):
            raise Refusal(TooManyPhones())
        token = new_secret(TOKEN_SIZE)
        if taken is None:
            self._check_served_elsewhere(name)
            self._seat(token, Phone(secrets.token_hex(16), name))
            await self._store()
        else:
            self._claim(token, Phone(taken, names[taken]))
        return token

    def answer(self, token: str, allowed: bool) -> None:
        del self.claims[token]
        phone = self._phones[token]
        phone.check = ""
        if allowed:
            self._seat(token, phone)
            self._nursery.start_soon(self._store)
        else:
            phone.farewell = reasons.SeatNotGiven(phone.name)
        phone.changed.notify()
        self._changed.notify()

    def take_hand_back(self) -> None:
        self._dismiss(OWN_TAG)
        self._tokens.forget(OWN_TAG)
        self._nursery.start_soon(self._store)
        self.show_hand_on_phone(False)

    def show_hand_on_phone(self, on: bool) -> None:
        if on != self._keyboard.hand_is_on_phone:
            self._keyboard.hand_is_on_phone = on
            self._room.tell(Notice(reasons.HandIsOnPhone() if on else reasons.HandIsBack()))

    async def until_up_to_date(self) -> None:
        """Until every phone that is polling has come back for more after its newest frame."""
        polling = [phone for phone in self._phones.values() if phone.has_polled_lately]
        for phone in polling:
            phone.is_up_to_date = False
            phone.changed.notify()
        for phone in polling:
            await phone.polled.until(partial(getattr, phone, "is_up_to_date"))

    def _check_served_elsewhere(self, name: str) -> None:
        """A phone's key is made from that of its computer, so no other can give it its seat."""
        if (scene := self._keyboard.holder.scene) is None:
            return
        for person in (*scene.players, *scene.state.former):
            server = scene.state.person(person.served_by) if person.served_by else None
            if server and server.name != self.own_name and find_name(name, [person.name]) == 0:
                raise Refusal(reasons.SeatIsElsewhere(person.name, server.name))

    def _claim(self, token: str, phone: Phone) -> None:
        if any(claim.name == phone.name for claim in self.claims.values()):
            raise Refusal(reasons.SeatAlreadyAskedFor(phone.name))
        phone.check = str(100 + secrets.randbelow(900))
        claim = reasons.PhoneAsksForSeat(phone.name, phone.check, phone.tag == OWN_TAG)
        self._phones[token], self.claims[token] = phone, claim
        self._room.tell(Notice(claim, warning=True))
        self._changed.notify()
        self._nursery.start_soon(self._expire, token)

    async def _expire(self, token: str) -> None:
        await trio.sleep(CLAIM_TIME)
        if token in self.claims:
            self.answer(token, allowed=False)
        await self._drop_if_seatless(token)

    async def _drop_if_seatless(self, token: str) -> None:
        """Once its page has had the time to show why."""
        await trio.sleep(CLAIM_TIME)
        if not self.has_seat(token):
            self._phones.pop(token, None)

    def _seat(self, token: str, phone: Phone) -> None:
        self._dismiss(phone.tag)
        self._tokens.keep(phone.tag, phone.name, token)
        self._phones[token] = phone
        if phone.tag == OWN_TAG:
            phone.keyboard = self._keyboard
            self.show_hand_on_phone(True)
            self._nursery.start_soon(self._lend_hand, token, phone)
        else:
            self._nursery.start_soon(self._keep_seat, token, phone, self._open_seat(phone))

    def _dismiss(self, tag: str) -> None:
        """A seat is on one phone at a time."""
        for token, phone in list(self._phones.items()):
            if phone.tag == tag and phone.keyboard:
                del self._phones[token]
                phone.keyboard, phone.farewell = None, reasons.SeatMovedAway()
                phone.changed.notify()

    async def _lend_hand(self, token: str, phone: Phone) -> None:
        await phone.changed.until(lambda: not phone.wants_seat or token not in self._phones)
        if token in self._phones:
            self.take_hand_back()

    def _open_seat(self, phone: Phone) -> tuple[Keyboard, PhoneSession]:
        is_far = self._plan.phone_url is not None
        session = self._room.seat(bytes.fromhex(phone.tag), phone.name, from_afar=is_far)
        plan = replace(self._plan, room="", password="", hosting=None)
        phone.keyboard, phone.farewell = Keyboard(plan, session, Preferences()), None
        phone.changed.notify()
        self._changed.notify()
        return phone.keyboard, session

    async def _keep_seat(
        self, token: str, phone: Phone, opened: tuple[Keyboard, PhoneSession]
    ) -> None:
        """After leaving, or a knock that nobody answered, the person can ask to sit down again."""
        while True:
            try:
                await _play(phone, *opened)
                farewell: Reason = reasons.ComputerLeft() if phone.wants_seat else reasons.YouLeft()
            except Problem as problem:
                farewell = problem.reason
            phone.wants_seat, phone.farewell = False, phone.farewell or farewell
            phone.changed.notify()
            self._changed.notify()
            if phone.is_turned_away:  # Its name is free again, and the code leads to the form.
                self._tokens.forget(phone.tag)
                await self._store()
                await self._drop_if_seatless(token)
                return
            await phone.changed.until(lambda: phone.wants_seat or token not in self._phones)
            if token not in self._phones:
                return
            opened = self._open_seat(phone)

    async def _store(self) -> None:
        try:
            await self._tokens.store()
        except OSError as error:
            self._room.warn_unsaved(error)


async def _play(phone: Phone, keyboard: Keyboard, session: PhoneSession) -> None:
    async def show(change: Change) -> None:
        """Nothing to do: a poll draws the seat whenever it changes."""

    async def quit_when_asked() -> None:
        await phone.changed.until(lambda: not phone.wants_seat)
        session.send(Quit())
        await trio.sleep_forever()

    async def report_silence() -> None:
        while True:
            with trio.move_on_after(SILENCE) as silence:
                await phone.polled.wait()
            if silence.cancelled_caught:
                session.set_silent(True)
                await phone.polled.wait()
                session.set_silent(False)

    with ungrouped():
        await first_of(partial(keyboard.run, show), quit_when_asked, report_silence)
