"""The host's task for one guest: let them in, catch them up, listen, and note their going."""

import logging
from contextlib import closing, suppress
from functools import partial
from typing import NoReturn

import trio

from pear_uno.errors import Reason, Refusal
from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.host.guest_list import LinkedGuest
from pear_uno.room.host.hosted_table import HostedTable
from pear_uno.room.talk import is_within
from pear_uno.room.wire import Junk, LinkClosed
from pear_uno.table.log.entries import Arrived

log = logging.getLogger(__name__)


async def serve_guest(hosted: HostedTable, guest: LinkedGuest, hello: wire.Hello) -> None:
    with closing(guest.link), suppress(LinkClosed):
        try:
            if await hosted.admission.let_in(guest) and not _is_ahead(hello, hosted.replica):
                _welcome(hosted, guest, hello)
                await _listen(hosted, guest)
        except Junk as junk:
            log.warning("Dropped a guest for %s", junk)
            hosted.guests.bar(guest.key)
    if hosted.guests.remove(guest):
        person = hosted.table.state.person(guest.key)
        if person and person.presence == "here":
            hosted.absence.went_away(guest.key, guest.link.link.last_heard)
        hosted.reseat_and_show()


def _is_ahead(hello: wire.Hello, replica: Replica) -> bool:
    """If so, we are about to step down or to take the guest's log, and it will then call again."""
    replica.see_term(hello.term)
    better_log = hello.history and hello.history.prevails_over(replica.history)
    return bool(better_log) or replica.term > replica.history.term


def _welcome(hosted: HostedTable, guest: LinkedGuest, hello: wire.Hello) -> None:
    if (seat := hosted.table.state.seat_of(guest.key)) is not None:
        hosted.table.append(Arrived(seat, hello.share_key))
    hosted.guests.welcome(guest, hello.history)
    hosted.reseat_and_show()


async def _listen(hosted: HostedTable, guest: LinkedGuest) -> NoReturn:
    while True:
        message = await guest.link.receive()
        if guest.status == "dropped":
            raise LinkClosed
        if not guest.messages.spend(trio.current_time()):
            raise Junk("a flood")
        try:
            _read(hosted, guest, message)
        except Refusal as refusal:
            _decline(guest, refusal.reason)


def _read(hosted: HostedTable, guest: LinkedGuest, message: wire.Message) -> None:
    seat = hosted.table.state.seat_of(guest.key)
    match message:
        case wire.Ack(index):
            hosted.quorum.acknowledged(guest, index)
        case wire.Ping():
            guest.link.send(message)
        case _ if guest.status == "leaving":
            pass
        case wire.Propose(move, stamp):
            hosted.act(guest.key, move, stamp, partial(_decline, guest))
            guest.messages.refund()  # An accepted move does not count against the rate limit.
        case wire.Commit() | wire.Reveal() if seat is not None:
            hosted.dealer.take(seat, message)
        case wire.Return():
            hosted.take_seat_back(guest.key)
        case _ if isinstance(message, wire.TalkMessage | wire.ReadyMessage) and is_within(
            guest.chat, message
        ):
            hosted.hear(guest.key, message)
        case wire.Bye():
            guest.status = "leaving"
            hosted.absence.quit(guest.key)
            hosted.reseat_and_show()
            hosted.quorum.release(guest)
        case _:
            raise Junk("an unexpected message")


def _decline(guest: LinkedGuest, reason: Reason) -> None:
    assert isinstance(reason, wire.Declinable)
    guest.link.send(wire.Decline(reason))
