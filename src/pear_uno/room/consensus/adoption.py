"""From whom another copy of a log is taken, and what it costs us."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from pear_uno.room.consensus.voting import MAX_TERMS_MISSED
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.history import Fork, History
from pear_uno.table.log.state import Key, TableState

MAX_ENTRIES_MISSED = 2**24  # Some 300,000 hands.
MAX_COUNT = 2**35  # Half of what the fold allows, so that a table that we take can always go on.


class LostBranch(Struct, frozen=True):
    """We played on where the other log did not, and that play is kept as a table of its own."""

    table: bytes  # Everyone from the branch makes the same id, so they can play on together.


class TookBack(Struct, frozen=True):
    """The last moves under a lost host never reached the next."""

    moves: int


def is_plausible(theirs: TableState, ours: TableState | None) -> bool:
    """Whether honest play could have counted so far. Later hosts count on from these numbers."""
    new, old = _counts(theirs), _counts(ours or theirs)
    terms_missed = theirs.history.term - (ours or theirs).history.term
    return (
        terms_missed <= MAX_TERMS_MISSED
        and max(new) < MAX_COUNT
        and all(now - before <= MAX_ENTRIES_MISSED for now, before in zip(new, old, strict=True))
    )


def has_signed_with(peer: Key, friends: Collection[Key | None], state: TableState) -> bool:
    signers = (result.signatures.keys() for result in state.signed)
    return any(peer in keys and not keys.isdisjoint(friends) for keys in signers)


def is_vouched_for(peer: Key, theirs: TableState, ours: TableState) -> bool:
    """For a peer that has no seat in our copy, and may have sat down while we were away.

    It is believed if it has signed a result with somebody whom we know, or if it has no news.
    """
    if theirs.person(peer) is None:
        return False
    if has_signed_with(peer, [who.key for who in (*ours.players, *ours.former)], theirs):
        return True
    return theirs.history.results == ours.history.results and _points(theirs) == _points(ours)


def credited_history(state: TableState, other: TableState) -> History:
    """For ranking: its results count only for signers who have had a seat in the other copy.

    A changed program can make up any number of keys, seat them in a branch, and sign with them.
    """
    credited = replace(
        state.history, results=tuple(map(min, state.history.results, other.history.results))
    )
    for result in state.signed:
        known = {
            key: signature for key, signature in result.signatures.items() if other.person(key)
        }
        credited = credited.with_result(
            result.standing.hand, replace(result, signatures=known).peers
        )
    return replace(state.history, results=credited.results)


def loss_from(theirs: TableState, ours: TableState, table: bytes) -> LostBranch | TookBack | None:
    """What we have that would be gone if their log replaced ours."""
    history, fork = ours.history, ours.history.fork(theirs.history)
    branch = LostBranch(digest((table, history.era.id))[:8])
    if _is_result_to_be_signed_again(theirs, ours):
        return None
    if _tallies_fall(theirs, ours):
        return branch
    if history.era.number < theirs.history.eras[0].number:
        return None  # They list only their latest eras, so the tallies are all that we can go by.
    if history.result_index > fork.index and not _has_last_result(theirs, ours, fork):
        return branch
    if history.moves > fork.moves:
        return branch if _branched_after(history, fork) else TookBack(history.moves - fork.moves)
    return None


def _is_result_to_be_signed_again(theirs: TableState, ours: TableState) -> bool:
    is_same_hand = (theirs.deal.commitment, theirs.deal.steps) == (
        ours.deal.commitment,
        ours.deal.steps,
    )
    return theirs.stage == "scored" and is_same_hand


def _tallies_fall(theirs: TableState, ours: TableState) -> bool:
    """Hands and points are only ever added to a tally."""
    for person in (*ours.players, *ours.former):
        kept = (theirs.person(person.key or "") or person).tally
        if kept.hands < person.tally.hands or kept.points < person.tally.points:
            return True
    return False


def _has_last_result(theirs: TableState, ours: TableState, fork: Fork) -> bool:
    """Both logs may hold a hand's last move, and each its own signatures on the result."""
    is_on_sheet = bool(ours.sheet) and ours.sheet[-1] in theirs.sheet
    has_counted = theirs.abandoned == ours.abandoned and theirs.history.result_index > fork.index
    return ours.history.moves == fork.moves and (is_on_sheet or has_counted)


def _branched_after(history: History, fork: Fork) -> bool:
    return any(era.branch and era.index > fork.index for era in history.eras)


def _points(state: TableState) -> dict[Key | None, int]:
    return {who.key: who.score for who in (*state.players, *state.former) if who.key and who.score}


def _counts(state: TableState) -> tuple[int, ...]:
    history = state.history
    return (
        history.term,
        history.index,
        history.moves,
        history.era.number,
        state.hand,
        state.abandoned,
    )
