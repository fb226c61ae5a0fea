"""A new host's first entries, and what it does about other hosts from then on."""

import secrets
from contextlib import suppress

import trio

from pear_uno.errors import Failure
from pear_uno.room.deck_key import open_box, share_key
from pear_uno.room.quorum import voters_entry
from pear_uno.room.reasons import AlreadyHosted
from pear_uno.room.replica import Replica
from pear_uno.room.role import Context, Mandate
from pear_uno.room.wire import About
from pear_uno.swarm.status import PeerId
from pear_uno.table.deal_secrets import Secrets
from pear_uno.table.entries import Arrived, Cleared, Elected
from pear_uno.table.fold import InvalidEntry
from pear_uno.table.history import short_key
from pear_uno.table.seating import seat_person
from pear_uno.table.state import Player
from pear_uno.table.table import restore_game
from pear_uno.text import clean_name

NEWLY_OPENED = 10.0


def begin_era(context: Context, replica: Replica, mandate: Mandate) -> Secrets | None:
    """Logs that we are the host. Gives the hand's secrets, or clears a hand that cannot go on."""
    log, me, public = replica.log, context.me, share_key(context.identity)
    elected = Elected(me, secrets.token_bytes(8), branch=bool(mandate.branch_voters))
    deal_secrets = open_box(log.state.deal, replica.deck_key) if log.state.in_hand else None
    if (seat := log.state.seat_of(me)) is not None:
        log.append(elected, Arrived(seat, public), term=mandate.term)
    else:
        ourselves = Player(context.plan.name, key=me, share_key=public)
        log.append(elected, *seat_person(log.state, ourselves), term=mandate.term)
    if not _can_go_on(replica, deal_secrets):
        deal_secrets = None
        log.append(Cleared())
    if deal_secrets is None:
        replica.deck_key = None
    log.append(voters_entry(log.state, mandate.branch_voters or log.state.voters, replica.deck_key))
    return deal_secrets


def _can_go_on(replica: Replica, deal_secrets: Secrets | None) -> bool:
    with suppress(InvalidEntry):
        restore_game(replica.state, deal_secrets)
        return replica.state.stage != "shuffling"  # Only the last host had its own secret.
    return False


async def until_namesake_prevails(context: Context, replica: Replica, opened: float) -> None:
    """Returns if we should leave our lobby for another table of this room that seats us all.

    That happens when a host opens a table just before it hears of one that is there already. If the
    other is a stranger's and nearby, this fails instead. A stranger's far away is nobody's rival.
    """
    roster, new_until = context.roster, trio.current_time() + NEWLY_OPENED

    def prevails(peer: PeerId, about: About) -> bool:
        state = replica.state
        if state.hand or about.table == replica.table or not about.era:
            return False
        here = {short_key(who.key) for who in state.players if who.key and who.presence == "here"}
        came_first = len(about.people) > 1 or (about.opened, peer) < (opened, context.me)
        if not (about.dealt or (len(here) == 1 and came_first)):
            return False
        if replica.yields_to_old_tables and here <= set(about.people):
            return True
        is_new = len(here) == 1 and trio.current_time() < new_until
        if is_new and peer in roster.near and (about.role == "host" or about.opener):
            raise Failure(AlreadyHosted(context.plan.room, clean_name(about.name)))
        return False

    await roster.changed.until(lambda: any(prevails(*other) for other in roster.others.items()))
