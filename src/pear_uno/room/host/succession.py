"""How one host follows another: a new host's first entries, and a leaving host's last."""

import secrets

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.deal.deck_key import share_key, shares_needed
from pear_uno.room.host.guest_list import LinkedGuest
from pear_uno.room.host.hosted_table import HostedTable
from pear_uno.room.host.quorum import voters_entry
from pear_uno.room.host.reopening import usable_secrets
from pear_uno.room.role import Context, Takeover
from pear_uno.table.log import entries
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.entries import Arrived, Cleared, Elected, HeirNamed, Unseated
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.log import Log
from pear_uno.table.log.state import Gathering, Player, TableState
from pear_uno.table.seating import people_after, seat_person
from pear_uno.table.table import restore_game

HAND_OVER_PATIENCE = 3.0  # For each of its steps.


def begin_era(context: Context, replica: Replica, takeover: Takeover) -> Secrets | None:
    """Logs that we are the host. Gives the secrets of a hand that can go on at once."""
    log, me, before = replica.log, context.me, replica.state
    is_branch = takeover.gathers or bool(takeover.branch_voters)
    log.append(Elected(me, secrets.token_bytes(8), is_branch), term=takeover.term)
    ourselves = Player(context.plan.name, key=me, share_key=share_key(context.identity))
    assert before.room
    if takeover.gathers or before.gathering or before.room.ended:
        _begin_gathering(log, before, ourselves)
        return None
    _sit_down(log, ourselves)
    may_open = not _others_may_be_playing(before, takeover)
    deal_secrets = usable_secrets(log.state, replica.deck_key) if may_open else None
    if deal_secrets is None:
        replica.deck_key = None
        if not _can_be_kept(log.state, shares_may_come=not is_branch):
            log.append(Cleared())
    if takeover.branch_voters:
        log.append(voters_entry(log.state, takeover.branch_voters, replica.deck_key))
    return deal_secrets


def _begin_gathering(log: Log, before: TableState, ourselves: Player) -> None:
    """Everyone is absent until they call. Only a hand that was dealt stays on the table."""
    assert before.room
    last_host = before.person(before.host or "")
    crashed = bool(last_host and last_host.presence != "left" and not before.room.ended)
    after_crash = before.gathering.after_crash if before.gathering else crashed
    changes: list[entries.Change] = [entries.GatheringSet(Gathering(after_crash))]
    for seat, player in enumerate(before.players):
        if player.key:
            changes += [entries.Departed(seat, "away"), entries.Covered(seat, False)]
    has_seat = before.seat_of(ourselves.key) is not None
    if before.stage in ("shuffling", "revealed") or (before.in_hand and not has_seat):
        changes.append(Cleared())
    log.append(*changes)
    _sit_down(log, ourselves)


def _sit_down(log: Log, ourselves: Player) -> None:
    assert ourselves.share_key
    if (seat := log.state.seat_of(ourselves.key)) is not None:
        log.append(Arrived(seat, ourselves.share_key))
    else:
        last_seat = Unseated(len(log.state.players) - 1)
        log.append(*seat_person(log.state, ourselves) or [last_seat, entries.Seated(ourselves)])


def _others_may_be_playing(state: TableState, takeover: Takeover) -> bool:
    """Those whom a branch leaves behind can open the deck. Our save would then hold their cards."""
    others = set(state.voters) - set(takeover.branch_voters or state.voters)
    return state.stage == "playing" and len(others) >= shares_needed(state.voters)


def _can_be_kept(state: TableState, shares_may_come: bool) -> bool:
    """Whether what is on the table can stay there, though we do not have the deck's key."""
    if state.in_hand:
        return shares_may_come and state.stage != "shuffling"
    try:
        restore_game(state)
    except InvalidEntry:
        return False
    return True


def heir_of(hosted: HostedTable) -> LinkedGuest | None:
    """The next person round the table who is linked."""
    state = hosted.table.state
    linked = map(hosted.guests.linked.get, people_after(state, state.host))
    return next((guest for guest in linked if guest and guest.status == "inside"), None)


async def hand_over(hosted: HostedTable) -> None:
    """Our player quits. We name an heir, give it the deck's key, and leave the voters."""
    table, quorum, me = hosted.table, hosted.quorum, hosted.table.state.host
    assert me
    if table.state.gathering:
        return
    with trio.move_on_after(HAND_OVER_PATIENCE):  # We may have been the host for only a moment.
        await table.changed.until(lambda: quorum.all_have_linked and not table.is_locked)
    hosted.stop_play()
    hosted.absence.quit(me)
    table.update()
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
    quorum.freeze()  # Whoever quits from now on must do so under the next host.
    with trio.move_on_after(HAND_OVER_PATIENCE):
        await quorum.commit()


async def end_evening(hosted: HostedTable) -> None:
    """The voters stay as they are, so that a majority finds the same cards next time."""
    table = hosted.table
    with trio.move_on_after(HAND_OVER_PATIENCE):
        await table.changed.until(lambda: table.state.stage != "scored" or table.is_locked)
    hosted.stop_play()
    hosted.quorum.freeze()
    table.append(entries.EveningEnded())
    with trio.move_on_after(HAND_OVER_PATIENCE):
        await hosted.quorum.commit()
