"""Getting into a room in the plain mode: listed rooms, invitations, and corrections."""

import math
import os
import sys
from dataclasses import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room.reasons import NothingAsked
from pear_uno.swarm.listing import Listing, listed_rooms
from pear_uno.swarm.network import Network
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import OnlyInARoom
from pear_uno.ui.clipboard import copy_sequence
from pear_uno.ui.invitation import PLACEHOLDER, Invitation, join_line, read_invitation
from pear_uno.ui.lines.console import Console
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.waiting import plan_to_correct, suggestion
from pear_uno.ui.reasons import TooLateToCorrect
from pear_uno.ui.words.plain import guide, room


async def tell_listed_rooms(console: Console, network: Network) -> list[Listing]:
    listings = await listed_rooms(network.scope).gather()
    await console.write(room.listed_rooms(listings) if listings else [])
    return listings


def read_answer(typed: str, listings: list[Listing], network: Network) -> Invitation:
    """A listed room's number, an invitation or a name. Raises `Refusal`."""
    for number, listing in enumerate(listings, 1):
        if typed in (str(number), listing.room):
            return Invitation(listing.room, network, PLACEHOLDER * listing.locked)
    try:
        return read_invitation(typed, network)
    except Failure as failure:
        raise Refusal(failure.reason) from None


async def real_password(console: Console, given: str) -> str:
    """A script is not asked, or its first command would become the password."""
    if given != PLACEHOLDER or not console.attended:
        return given
    await console.write([guide.ask_real_password()])
    return (await console.read() or "").strip()


async def corrected_plan(console: Console, model: GameModel, verb: str, line: str) -> RoomPlan:
    """For `room NAME`, `password TEXT`, and `yes` to a suggestion. Raises `Refusal`."""
    if verb == "yes":
        if not (model.room and (meant := suggestion(model, now=math.inf))):
            raise Refusal(NothingAsked())
        return replace(model.room, room=meant)
    if not (plan := plan_to_correct(model)):
        raise Refusal(TooLateToCorrect() if model.room else OnlyInARoom())
    typed = "".join(line.strip().split(maxsplit=1)[1:])  # With its own spaces, which count.
    if verb == "password":
        return replace(plan, password=typed)
    invitation = read_answer(typed, [], plan.network)
    password = await real_password(console, invitation.password) or plan.password
    return replace(plan, room=invitation.room, network=invitation.network, password=password)


def copy_invitation(model: GameModel) -> str:
    """The line to print. Only a terminal is sent the sequence that copies."""
    if not model.room:
        raise Refusal(OnlyInARoom())
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return room.invitation(model.room)
    return copy_sequence(join_line(model.room)) + room.copied(join_line(model.room))
