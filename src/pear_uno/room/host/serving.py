"""The host's task for each guest and phone: let them in, listen, and note their going."""

import logging
import math
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import NoReturn

import trio

from pear_uno.errors import Reason, Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.host.guest_list import LinkedGuest, PhoneGuest, Visitor
from pear_uno.room.host.hosted_table import HostedTable
from pear_uno.room.phones import phone_key
from pear_uno.room.requests import is_within
from pear_uno.room.wire import Junk, LinkClosed
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Arrived

log = logging.getLogger(__name__)


async def serve_guest(hosted: HostedTable, guest: LinkedGuest, hello: wire.Hello) -> None:
    with closing(guest.link), suppress(LinkClosed):
        try:
            if await hosted.admission.let_in(guest):
                _note_arrival(hosted, guest)
                hosted.guests.welcome(guest, hello.history)
                hosted.reseat_and_show()
                await _listen(hosted, guest)
        except Junk as junk:
            log.warning("Dropped a guest for %s", junk)
            hosted.guests.bar(guest.key)
    _note_going(hosted, guest, guest.link.link.last_heard)


async def serve_own_phones(hosted: HostedTable) -> None:
    """Their messages are queued, so that none is read in the middle of a change."""
    to_host, inbox = trio.open_memory_channel[wire.FromPhone](math.inf)
    with hosted.phones.linked(to_host.send_nowait):
        async for envelope in inbox:
            if not hosted.is_stopped:
                _read_phone(hosted, hosted.me, envelope, hosted.phones.take)


async def _serve_phone(hosted: HostedTable, phone: PhoneGuest) -> None:
    if await hosted.admission.let_in(phone):
        _note_arrival(hosted, phone)
        phone.status = "inside"
        hosted.reseat_and_show()
        await phone.until_gone()
    _note_going(hosted, phone, trio.current_time())


def _note_arrival(hosted: HostedTable, visitor: Visitor) -> None:
    if (seat := hosted.table.state.seat_of(visitor.key)) is not None:
        hosted.table.append(Arrived(seat, visitor.player.share_key))


def _note_going(hosted: HostedTable, visitor: Visitor, last_heard: float) -> None:
    if hosted.guests.remove(visitor):
        person = hosted.table.state.person(visitor.key)
        if person and person.presence == "here":
            hosted.absence.went_away(visitor.key, last_heard)
        hosted.reseat_and_show()


async def _listen(hosted: HostedTable, guest: LinkedGuest) -> NoReturn:
    while True:
        message = await guest.link.receive()
        if guest.status == "dropped":
            raise LinkClosed
        # A phone has a rate of its own, so that a busy one does not cost its peer the link.
        if not (_sender(hosted, guest, message) or guest).messages.spend(trio.current_time()):
            raise Junk("a flood")
        _read(hosted, guest, message)


def _sender(hosted: HostedTable, guest: LinkedGuest, message: wire.Message) -> Visitor | None:
    if isinstance(message, wire.FromPhone) and isinstance(message.message, wire.Request):
        return hosted.guests.get(phone_key(guest.key, message.tag))
    return None


def _read(hosted: HostedTable, guest: LinkedGuest, message: wire.Message) -> None:
    match message:
        case wire.Ack(index, stored):
            hosted.quorum.acknowledged(guest, index, stored)
        case wire.Share():
            hosted.reopening.take_share(guest.key, message)
        case wire.Testify(testimony):
            hosted.signing.take(guest.key, testimony)
        case wire.Ping():
            guest.link.send(message)
        case _ if guest.status == "leaving":
            pass
        case _ if isinstance(message, wire.Request):
            _take_request(hosted, guest, message)
        case wire.FromPhone():
            _read_phone(hosted, guest.key, message, guest.link.send)
        case wire.Commit() | wire.Reveal() if seats := hosted.table.state.seats_of(guest.key):
            hosted.dealer.take(seats[0], message)
        case wire.Bye():
            guest.status = "leaving"
            hosted.guests.drop_phones_of(guest.key)
            hosted.absence.quit(guest.key)
            hosted.reseat_and_show()
            hosted.quorum.release(guest)
        case _:
            raise Junk("an unexpected message")


def _read_phone(
    hosted: HostedTable,
    peer: PeerId,
    envelope: wire.FromPhone,
    to_peer: Callable[[wire.ToPhone], None],
) -> None:
    phones = {phone.tag: phone for phone in hosted.guests.phones_of(peer)}
    phone, message = phones.pop(envelope.tag, None), envelope.message
    match message:
        case wire.PhoneHello() if len(phones) >= wire.MAX_PHONES:
            to_peer(wire.ToPhone(envelope.tag, wire.Reject(reasons.TooManyPhones())))
        case wire.PhoneHello():
            phone = PhoneGuest(peer, envelope.tag, message, to_peer)
            hosted.guests.add(phone)
            hosted.nursery.start_soon(_serve_phone, hosted, phone)
        case wire.PhoneAway() | wire.Bye():
            if phone:
                phone.drop()
            if isinstance(message, wire.Bye):
                hosted.absence.quit(phone_key(peer, envelope.tag))
                hosted.reseat_and_show()
        case _ if phone and phone.status == "inside":
            _take_request(hosted, phone, message)


def _take_request(hosted: HostedTable, visitor: Visitor, request: wire.Request) -> None:
    if not is_within(visitor.chat, request):
        raise Junk("a flood")
    try:
        hosted.take(visitor.key, request, partial(_decline, visitor))
    except Refusal as refusal:
        _decline(visitor, refusal.reason)
    else:
        if isinstance(request, wire.Propose):
            visitor.messages.refund()  # An accepted move does not count against the rate.


def _decline(visitor: Visitor, reason: Reason) -> None:
    assert isinstance(reason, wire.Declinable)
    visitor.send(wire.Decline(reason))
