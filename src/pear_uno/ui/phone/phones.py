"""What a front end at the terminal holds, to let phones into its room.

It tells of each change with a notice among the session's updates. Nothing listens, and no web
library is imported, until phones are switched on.
"""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from pear_uno.errors import Refusal, ungrouped
from pear_uno.room.reasons import NothingAsked
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import OnlyInARoom
from pear_uno.table.updates import Notice
from pear_uno.text import find_name
from pear_uno.ui import reasons
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.phone import address
from pear_uno.ui.phone.tokens import INVITATION_SIZE, OWN_TAG, Tokens, new_secret
from pear_uno.waiting import Broadcast

if TYPE_CHECKING:
    from pear_uno.ui.phone.seats import PhoneSeats

ADVICE_AFTER = 20.0
MOST_NAMED = 9
LAST_FRAME_TIME = 1.0
ONE_EVENING = 12 * 3600


@dataclass
class _Service:
    """From being switched on at one address until being switched off. Each has a new code."""

    listener: trio.SocketListener
    host: str
    origin: str
    invitation: str
    tokens: Tokens
    seats: "PhoneSeats | None" = None  # Once its task has started.
    is_overdue: bool = False


class Phones:
    def __init__(self, keyboard: Keyboard) -> None:
        self.changed = Broadcast()
        self._keyboard = keyboard
        self._plan = keyboard.holder.room
        self._service: _Service | None = None

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Around `Keyboard.run`. Phones start on if the plan asks, or if a crash cut them off."""
        with ungrouped():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._serve_while_on)
                try:
                    if self._plan:
                        self._begin(self._plan)
                    yield
                    await self._finish()
                finally:
                    self._stop()
                nursery.cancel_scope.cancel()

    # What to show

    @property
    def url(self) -> str | None:
        """None while phones are off. Whoever has it can sit down, so it is never logged."""
        service = self._service
        return f"{service.origin}/{service.invitation}" if service else None

    @property
    def qr_rows(self) -> address.QrRows:
        return address.qr_rows(self.url) if self.url else ()

    @property
    def tunnel_target(self) -> str | None:
        """With `--phone-url`: where the player's tunnel must lead."""
        is_tunnelled = self._plan and self._plan.phone_url
        return f"http://{self._service.host}" if self._service and is_tunnelled else None

    @property
    def addresses(self) -> list[str]:
        """Those that `next_address` goes through, the likeliest first."""
        if self._plan is None or self._plan.phone_url:
            return [address.LOOPBACK]
        return address.own_addresses(self._plan.network.scope)

    @property
    def names(self) -> list[str]:
        """Of the people who are on our phones."""
        phones = self._seats.phones if self._seats else []
        return [(phone.seat and phone.seat.name) or phone.name for phone in phones]

    @property
    def advice(self) -> reasons.NoPhoneYet | None:
        """What to try, once the code has been up for a while and no phone has arrived."""
        service, seats = self._service, self._seats
        if not (service and service.is_overdue and seats) or seats.has_been_visited:
            return None
        return reasons.NoPhoneYet(self.tunnel_target, service.host.startswith(address.LOOPBACK))

    @property
    def claims(self) -> list[reasons.PhoneAsksForSeat]:
        """Those that wait for an `answer`, the oldest first."""
        return list(self._seats.claims.values()) if self._seats else []

    # What the player can do. Each may raise `Refusal`.

    def switch(self, on: bool) -> None:
        """While they are off, the phones' seats wait as they do for anyone who is away."""
        if not on:
            self._stop()
            self._keyboard.session.tell(Notice(reasons.PhonesOff()))
        elif self.url:
            self._keyboard.session.tell(Notice(reasons.PhonesOn(self.url, self.tunnel_target)))
        else:
            self._start(self.addresses[0])

    def next_address(self) -> None:
        addresses = self.addresses
        now = self._service.host.partition(":")[0] if self._service else None
        following = addresses.index(now) + 1 if now in addresses else 0
        self._start(addresses[following % len(addresses)])

    def answer(self, name: str, allowed: bool) -> None:
        """With no name, the only claim is meant."""
        seats, names = self._seats, [claim.name for claim in self.claims]
        place = 0 if len(names) == 1 and not name else find_name(name, names)
        if seats is None or place is None:
            raise Refusal(NothingAsked())
        seats.answer(list(seats.claims)[place], allowed)

    def take_hand_back(self) -> None:
        if not (self._seats and self._keyboard.hand_is_on_phone):
            raise Refusal(reasons.HandIsNotOnPhone())
        self._seats.take_hand_back()

    # Serving

    @property
    def _seats(self) -> "PhoneSeats | None":
        return self._service.seats if self._service else None

    def _begin(self, plan: RoomPlan) -> None:
        if plan.phones or plan.phone_url:
            self.switch(on=True)
            return
        tokens = Tokens(plan.room, plan.name)
        where, since = tokens.serving or ("", 0)
        if time.time() < since + ONE_EVENING and where in self.addresses:
            self._start(where)
        elif names := tuple(seat.name for seat in tokens.seats if seat.tag != OWN_TAG):
            self._keyboard.session.tell(Notice(reasons.PlayedOnPhones(names[-MOST_NAMED:])))

    def _start(self, own_address: str) -> None:
        if (plan := self._plan) is None:
            raise Refusal(OnlyInARoom())
        tunnel = plan.phone_url and address.parse_phone_url(plan.phone_url)
        self._stop()
        tokens = Tokens(plan.room, plan.name)
        listener = address.listen(own_address, address.USUAL_PORT if tunnel else tokens.port)
        tokens.port = listener.socket.getsockname()[1]
        host, invitation = f"{own_address}:{tokens.port}", new_secret(INVITATION_SIZE)
        self._service = _Service(listener, host, tunnel or f"http://{host}", invitation, tokens)
        self.changed.notify()
        self.switch(on=True)

    def _stop(self) -> None:
        if self._seats:
            self._seats.show_hand_on_phone(False)
        if self._service:
            self._service.listener.socket.close()
        self._service = None
        self.changed.notify()

    async def _serve_while_on(self) -> None:
        while True:
            await self.changed.until(lambda: self._service)
            await self._serve()

    async def _serve(self) -> None:
        from pear_uno.ui.phone.connections import serve
        from pear_uno.ui.phone.seats import PhoneSeats
        from pear_uno.ui.phone.server import Site

        service = self._service
        assert service and self._plan
        async with trio.open_nursery() as nursery:
            service.seats = seats = PhoneSeats(
                self._keyboard, service.tokens, service.invitation, nursery, self.changed
            )
            nursery.start_soon(serve, Site(seats, service.origin, service.host), service.listener)
            nursery.start_soon(self._advise, service)
            if not self._plan.phone_url:
                await _note(service.tokens, (service.host.partition(":")[0], time.time()))
            await self.changed.until(lambda: self._service is not service)
            nursery.cancel_scope.cancel()
        await _note(service.tokens, None)

    async def _advise(self, service: _Service) -> None:
        await trio.sleep(ADVICE_AFTER)
        service.is_overdue = True
        self.changed.notify()
        if advice := self.advice:
            self._keyboard.session.tell(Notice(advice))

    async def _finish(self) -> None:
        """The phones are to show how the evening ended, and not a lost connection."""
        if (service := self._service) and service.seats:
            with trio.move_on_after(LAST_FRAME_TIME):
                await service.seats.until_up_to_date()
            await _note(service.tokens, None)


async def _note(tokens: Tokens, serving: tuple[str, float] | None) -> None:
    tokens.serving = serving
    with suppress(OSError):  # The player is warned when a seat cannot be stored.
        await tokens.store()
