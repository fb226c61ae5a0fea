"""How one host follows another: a new host's first entries, and a leaving host's last."""

import secrets
from contextlib import suppress

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.deal.deck_key import open_box, share_key, shares_needed
from pear_uno.room.host.guest_list import LinkedGuest
from pear_uno.room.host.hosted_table import HostedTable
from pear_uno.room.host.quorum import voters_entry
from pear_uno.room.role import Context, Takeover
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.entries import Arrived, Cleared, Elected, HeirNamed, Unseated
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.state import Player, TableState
from pear_uno.table.seating import people_after, seat_person
from pear_uno.table.table import restore_game

HAND_OVER_PATIENCE = 3.0  # For each of its two steps.


def begin_era(context: Context, replica: Replica, takeover: Takeover) -> Secrets | None:
    """Logs that we are the host. Gives the hand's secrets, or clears a hand that cannot go on."""
    log, me, public = replica.log, context.me, share_key(context.identity)
    elected = Elected(me, secrets.token_bytes(8), branch=bool(takeover.branch_voters))
    may_open = log.state.in_hand and not _others_may_be_playing(log.state, takeover)
    deal_secrets = open_box(log.state.deal, replica.deck_key) if may_open else None
    if (seat := log.state.seat_of(me)) is not None:
        log.append(elected, Arrived(seat, public), term=takeover.term)
    else:
        ourselves = Player(context.plan.name, key=me, share_key=public)
        log.append(elected, *seat_person(log.state, ourselves), term=takeover.term)
    if not _can_go_on(log.state, deal_secrets):
        deal_secrets = None
        log.append(Cleared())
    if deal_secrets is None:
        replica.deck_key = None
    log.append(
        voters_entry(log.state, takeover.branch_voters or log.state.voters, replica.deck_key)
    )
    return deal_secrets


def heir_of(hosted: HostedTable) -> LinkedGuest | None:
    """The next person round the table who is linked."""
    linked = map(hosted.guests.linked.get, people_after(hosted.table.state, hosted.me))
    return next((guest for guest in linked if guest and guest.status == "inside"), None)


async def hand_over(hosted: HostedTable) -> None:
    """Our player quits. We name an heir, give it the deck's key, and leave the voters."""
    table, quorum, me = hosted.table, hosted.quorum, hosted.me
    hosted.stop_play()
    hosted.absence.quit(me)
    with trio.move_on_after(HAND_OVER_PATIENCE):
        await table.changed.until(lambda: quorum.is_settled or not heir_of(hosted))
    if (heir := heir_of(hosted)) is None:
        hosted.guests.send_entries()
        return
    if hosted.replica.deck_key and table.state.in_hand:
        heir.link.send(wire.KeyForHeir(hosted.replica.deck_key))
    table.append(HeirNamed(heir.key))
    # While we waited, somebody who was knocking may have been given our seat.
    if table.state.stage == "lobby" and (seat := table.state.seat_of(me)) is not None:
        table.append(Unseated(seat))
    if quorum.is_settled:
        quorum.set_voters(tuple(voter for voter in table.state.voters if voter != me))
    with trio.move_on_after(HAND_OVER_PATIENCE):
        await quorum.commit()


def _others_may_be_playing(state: TableState, takeover: Takeover) -> bool:
    """Those whom a branch leaves behind can open the deck. Our save would then hold their cards."""
    others = set(state.voters) - set(takeover.branch_voters or state.voters)
    return state.stage == "playing" and len(others) >= shares_needed(state.voters)


def _can_go_on(state: TableState, deal_secrets: Secrets | None) -> bool:
    if state.in_hand and (deal_secrets is None or state.stage == "shuffling"):
        return False
    with suppress(InvalidEntry):
        restore_game(state, deal_secrets)
        return True
    return False
