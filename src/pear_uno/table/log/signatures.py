"""Signed results: what the players sign, and how a log from another peer is checked against it.

A state keeps its latest result, and each earlier one that more peers signed than any after it.
Those prove the totals, and also `History.results`, by which branches are ranked.
"""

from pear_uno.swarm.keys import Identity, verify
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.fold import as_signed, require, sheet_digest
from pear_uno.table.log.state import Finding, Key, Standing, TableState, Testimony


def sign(identity: Identity, standing: Standing, objection: Finding | None) -> Testimony:
    return Testimony(identity.sign(_statement(standing, objection)), objection)


def is_genuine(peer: Key, standing: Standing, testimony: Testimony) -> bool:
    return verify(peer, _statement(standing, testimony.objection), testimony.signature)


def check_results(theirs: TableState, ours: TableState | None) -> None:
    """Raises `InvalidEntry` unless their totals and their rank follow from signed results."""
    assert theirs.room
    if ours and ours.room and ours.hand:
        require(theirs.room.id == ours.room.id)
    _check_signatures(theirs, ours)
    _check_rank(theirs)
    if not theirs.is_unsigned:
        _check_totals(theirs)


def _statement(standing: Standing, objection: Finding | None) -> bytes:
    # Whoever objects may have been told other totals than the rest, so those are left out.
    if objection:
        return digest(("pear-uno objection", standing.table, standing.hand, objection))
    return digest(("pear-uno result", standing))


def _check_signatures(theirs: TableState, ours: TableState | None) -> None:
    assert theirs.room
    for result in theirs.signed:
        standing, signatures = result.standing, result.signatures
        require(standing.table == theirs.room.id and standing.hand <= theirs.hand)
        require(signatures.keys() <= set(standing.witnesses))
        require(standing.is_majority(len(signatures)))
        if not (ours and result in ours.signed):
            require(
                all(is_genuine(key, standing, Testimony(signatures[key])) for key in signatures)
            )
    for peer, testimony in theirs.deal.objections.items():
        hand = Standing(theirs.room.id, theirs.hand)
        require(testimony.objection and is_genuine(peer, hand, testimony))


def _check_rank(state: TableState) -> None:
    results: tuple[int, ...] = ()
    for result in reversed(state.signed):
        hand, peers = result.standing.hand, result.peers
        require(peers > len(results) and all(hand < later for later in results))
        results += (hand,) * (peers - len(results))
    require(results == state.history.results)


def _check_totals(state: TableState) -> None:
    standing = state.standing
    scores = {0, *(score for score, _ in standing.totals.values())} if standing else {0}
    for player in (*state.players, *state.former):
        if player.key:
            require(player == as_signed(state, player))
        else:  # Bots come and go, and one takes over the points of whoever is removed.
            require(player.score in scores)
    if state.stage == "revealed" and not state.deal.void:
        require(standing and standing.hand == state.hand)
    if standing:
        require(sheet_digest(state) == standing.sheet)
    else:
        require(not (state.sheet or state.champions))
