"""Rooms that their hosts have chosen to list on the LAN.

A host multicasts its listing once a second, unencrypted. Whoever wants the list only listens, so
looking at it sends nothing. A listing proves nothing: it is a name that may be worth trying.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import msgspec
import trio
from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.swarm.addresses import Reach
from pear_uno.swarm.network import Address, Network, Scope
from pear_uno.text import clean_name, room_name

if TYPE_CHECKING:
    from pear_uno.swarm.machine import Machine

log = logging.getLogger(__name__)

REPEAT_SECONDS = 1.0
FORGET_SECONDS = 5.0  # Wi-Fi loses many multicasts.
MAX_LISTINGS = 8
_MARK = b"listing of a pear-uno room "


class Listing(Struct, frozen=True, array_like=True):
    room: str
    host: str
    locked: bool  # It has a password.
    people: Annotated[int, Meta(ge=0, le=99)]


async def send_listing(machine: "Machine", listing: Callable[[], Listing]) -> None:
    """Until cancelled."""
    port = machine.open_port()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(port.serve, lambda data, source: None)  # It closes the port at the end.
        while True:
            for interface in machine.interfaces():
                port.multicast(_MARK + msgspec.msgpack.encode(listing()), str(interface.ip))
            await trio.sleep(REPEAT_SECONDS)


class ListedRooms:
    """The rooms that have been heard of lately, in the order in which they were first heard."""

    def __init__(self, machine: "Machine", on_change: Callable[[], None] = lambda: None) -> None:
        self._machine = machine
        self._on_change = on_change
        self._reach = Reach(Network("lan"), machine.interfaces())
        self._heard: dict[str, tuple[Listing, float]] = {}

    @property
    def listings(self) -> list[Listing]:
        return [listing for listing, _ in self._heard.values()]

    async def listen(self) -> None:
        """Until cancelled. It returns at once on a machine that cannot hear multicasts."""
        try:
            beacon = self._machine.open_beacon()
        except OSError as error:
            log.warning("Cannot listen for listed rooms: %s", error)
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(beacon.serve, self._receive)
            while True:
                for interface in self._machine.interfaces():
                    beacon.join(str(interface.ip))
                await trio.sleep(REPEAT_SECONDS)
                self._forget_silent_ones()

    async def gather(self) -> list[Listing]:
        """Listens for just long enough to hear every host once."""
        with trio.move_on_after(1.5 * REPEAT_SECONDS):
            await self.listen()
        return self.listings

    def _receive(self, data: bytes, source: Address) -> None:
        listing = _read(data) if self._reach.distance(source[0]) is not None else None
        if listing and (listing.room in self._heard or len(self._heard) < MAX_LISTINGS):
            is_new = listing not in self.listings
            self._heard[listing.room] = listing, trio.current_time()
            if is_new:
                self._on_change()

    def _forget_silent_ones(self) -> None:
        for listing, heard_at in list(self._heard.values()):
            if trio.current_time() > heard_at + FORGET_SECONDS:
                del self._heard[listing.room]
                self._on_change()


def listed_rooms(scope: Scope, on_change: Callable[[], None] = lambda: None) -> ListedRooms:
    from pear_uno.swarm.machine import ThisMachine  # Only now: a menu must open quickly.

    return ListedRooms(ThisMachine(scope), on_change)


def _read(data: bytes) -> Listing | None:
    """Anyone on the LAN can send one, so its text is checked like any player's."""
    if data.startswith(_MARK):
        with suppress(ValueError, RecursionError, Refusal):
            listing = msgspec.msgpack.decode(data.removeprefix(_MARK), type=Listing)
            return replace(listing, room=room_name(listing.room), host=clean_name(listing.host))
    return None
