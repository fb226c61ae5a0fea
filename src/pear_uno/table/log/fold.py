"""From entries to the table's state. The same pure code runs offline and on every peer.

Entries may come from a damaged file or a dishonest host, so each is checked against the state that
it applies to. Whether the moves are legal cannot be told here, since the cards are secret: that is
the audit's question.
"""

from collections.abc import Iterable

from msgspec.structs import astuple, replace

from pear_uno.errors import Refusal
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log import entries
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.entries import Change, Entry, Summary
from pear_uno.table.log.pairs import named_pairs, with_pair, with_partners_opposite
from pear_uno.table.log.state import (
    MAX_FORMER,
    MAX_REMOVED,
    MAX_WATCHERS,
    SHEET_ROWS,
    DealState,
    Player,
    SheetRow,
    SignedResult,
    Standing,
    TableState,
    Tally,
    Testimonies,
)
from pear_uno.text import clean_name, unique_name

MAX_STEPS = 10_000  # Far beyond any hand. It bounds what a host can make its guests remember.
COUNT_LIMIT = 2**36  # Later hosts count on from a summary's numbers, and must not overflow.


class InvalidEntry(Exception):
    """An entry that no honest copy of this program writes."""


def restore(first: Entry) -> TableState:
    """The state after the summary that a log begins with."""
    if not isinstance(first.change, Summary):
        raise InvalidEntry
    state = _with_clean_names(first.change.state)
    history = state.history
    counts = [history.index, history.moves, history.term, history.era.number, state.hand]
    for player in (*state.players, *state.former):
        counts += [player.score, *astuple(player.tally)]
    for standing in (result.standing for result in state.signed):
        counts.append(standing.number)
        for score, tally in standing.totals.values():
            counts += [score, *astuple(tally)]
    require(max(*counts, state.abandoned) < COUNT_LIMIT)
    _check(state)
    steps = state.deal.steps
    require(len(steps) < MAX_STEPS and all(step.seat < len(state.players) for step in steps))
    return fold(state, replace(first, change=Summary(state)))


def fold_all(state: TableState, more: Iterable[Entry]) -> TableState:
    for entry in more:
        state = fold(state, entry)
    return state


def fold(state: TableState, entry: Entry) -> TableState:
    change = entry.change
    require(entry.index == state.history.index + 1)
    if isinstance(change, entries.Moved):
        state = _move(state, change.step)
    elif isinstance(change, entries.Elected):
        state = _begin_era(state, change, entry)
    else:
        state = _apply(state, change)
        _check(state)
        if state.stage == "lobby":
            state = with_partners_opposite(state)
    require(entry.term == state.history.term)
    return replace(state, history=replace(state.history, index=entry.index))


def standing_after(state: TableState) -> Standing:
    """What the peers are asked to sign, once a hand is scored."""
    assert state.room
    after = _with_tallies(_with_points(state))
    people = (*after.players, *(who for who in after.former if who.score or who.tally.hands))
    return Standing(
        table=state.room.id,
        hand=state.hand,
        number=state.signed[-1].standing.number + 1 if state.signed else 1,
        witnesses=state.peers_here,
        finishers=state.deal.finishers,
        totals={who.key or who.name: (who.score, who.tally) for who in people},
        sheet=sheet_digest(after),
        ends_match=state.deal.ends_match,
    )


def as_signed(state: TableState, player: Player) -> Player:
    """With the score and the tally that the last signed result gives that key."""
    totals = state.signed[-1].standing.totals if state.signed else {}
    score, tally = totals.get(player.key or "", (0, Tally()))
    return replace(player, score=score if state.standing else 0, tally=tally)


def sheet_digest(state: TableState) -> bytes:
    return digest((state.sheet, state.champions))[:8]


def _apply(state: TableState, change: Change) -> TableState:
    """Each case names the stage of the table in which that change can happen."""
    deal, room = state.deal, state.room
    match change, state.stage:
        case Summary(summary), _ if summary == state:
            return state
        case entries.Seated(player), "lobby":
            return _seat(state, player)
        case entries.Unseated(seat), "lobby":
            return _unseat(state, seat)
        case entries.Paired(one, other), "lobby" if state.options.rules.teams:
            require(_player(state, one) is not _player(state, other))
            return with_pair(state, one, other)
        case entries.OptionsSet(options), stage if (
            stage == "lobby" or options.rules == state.options.rules
        ):
            return replace(state, options=options)
        case entries.Arrived(seat, share_key), _:
            return _with_person(state, seat, presence="here", covered=False, share_key=share_key)
        case entries.Departed(seat, presence), _:
            return _with_person(state, seat, presence=presence)
        case entries.Covered(seat, covered), _:
            return _with_person(state, seat, covered=covered)
        case entries.Admitted(key), _ if room:
            admitted = (*_without(room.admitted, key), key)[-MAX_WATCHERS:]
            return replace(state, room=replace(room, admitted=admitted))
        case entries.Removed(key), _ if room:
            return _remove(state, key)
        case entries.Listed(), _ if room:
            return replace(state, room=replace(room, listed=True))
        case entries.VotersSet(voters, shares), _ if room:
            deal = deal if shares is None else replace(deal, shares=shares)
            return replace(state, room=replace(room, voters=voters), deal=deal)
        case entries.HeirNamed(heir), _ if room:
            return replace(state, room=replace(room, heir=heir))
        case entries.GatheringSet(gathering), _ if room:
            return replace(state, room=replace(room, gathering=gathering))
        case entries.EveningEnded(), _ if room:
            return replace(state, room=replace(room, ended=True))
        case entries.NotStored(), "scored":
            return replace(state, deal=replace(deal, unstored=True))
        case entries.DealBegun(dealer, commitment), "lobby" if bool(commitment) == bool(room):
            return _begin_deal(state, dealer, commitment)
        case entries.Committed(commitments), "shuffling" if deal.commitments is None:
            return replace(state, deal=replace(deal, commitments=commitments))
        case entries.Dealt(seed, top, box, shares), "shuffling":
            require(seed is None and deal.commitments is not None if room else seed)
            deal = replace(deal, seed=seed, top=top, box=box, shares=shares)
            return replace(state, stage="playing", deal=deal)
        case entries.Scored(winners, points), "playing":
            deal = replace(deal, winners=winners, points=points, scored_in=state.history.era.id)
            deal = replace(deal, finishers=len(state.peers_here))
            return replace(state, stage="scored", deal=deal)
        case entries.MatchWon(winners), "scored" if winners == deal.winners:
            return replace(state, deal=replace(deal, ends_match=True))
        case entries.Revealed(secrets, testimonies), "scored" if bool(secrets) == bool(room):
            if secrets:
                state = replace(state, deal=replace(deal, secrets=secrets, seed=secrets.seed))
            return replace(_settle(state, testimonies), stage="revealed")
        case entries.Cleared(), "scored" if deal.scored_in == state.history.era.id:
            pass  # A host may not back out of a result of its own.
        case entries.Cleared(), "scored" if state.is_unsigned:
            return replace(_with_points(state), stage="lobby", deal=DealState())
        case entries.Cleared(), "shuffling" | "playing" | "scored" | "revealed":
            abandoned = state.abandoned + 1 if state.in_hand else state.abandoned
            return replace(state, stage="lobby", deal=DealState(), abandoned=abandoned)
    raise InvalidEntry


def _seat(state: TableState, player: Player) -> TableState:
    before = state.person(player.key) if player.key else None
    name, kept = unique_name(player.name, state.names), before or as_signed(state, player)
    room = state.room and replace(state.room, admitted=_without(state.admitted, player.key))
    return replace(
        state,
        players=(*state.players, replace(player, name=name, score=kept.score, tally=kept.tally)),
        former=tuple(former for former in state.former if former is not before),
        room=room,
    )


def _unseat(state: TableState, seat: SeatNumber) -> TableState:
    player, dealer = _player(state, seat), state.dealer
    players = state.players[:seat] + state.players[seat + 1 :]
    require(players)
    if dealer is not None and dealer >= seat:  # So that the deal still passes to the next in line.
        dealer = (dealer - 1) % len(players)
    former = [*state.former, player] if player.key else list(state.former)
    if len(former) > MAX_FORMER:
        former.remove(min(former, key=lambda person: person.score))
    return replace(state, players=players, dealer=dealer, former=tuple(former))


def _remove(state: TableState, key: str) -> TableState:
    assert state.room
    if (seat := state.seat_of(key)) is not None:
        player = state.players[seat]
        state = _with_player(state, seat, Player(player.name, player.score, state.options.level))
    removed = (*state.removed, key)[-MAX_REMOVED:]
    room = state.room and replace(
        state.room, admitted=_without(state.admitted, key), removed=removed
    )
    return replace(state, room=room)


def _begin_era(state: TableState, elected: entries.Elected, entry: Entry) -> TableState:
    history = state.history
    if state.room is None or not history.term <= entry.term < COUNT_LIMIT:
        raise InvalidEntry
    return replace(
        state,
        history=history.with_era(elected.era, entry.term, elected.branch),
        room=replace(state.room, host=elected.host, heir=None, ended=False),
    )


def _begin_deal(state: TableState, dealer: SeatNumber, commitment: bytes | None) -> TableState:
    if state.champions:
        state = replace(
            state,
            players=tuple(replace(player, score=0) for player in state.players),
            former=tuple(replace(player, score=0) for player in state.former),
            sheet=(),
            champions=(),
        )
    state, deal = replace(state, pairs=named_pairs(state)), DealState(commitment=commitment)
    return replace(state, stage="shuffling", deal=deal, hand=state.hand + 1, dealer=dealer)


def _move(state: TableState, step: Step) -> TableState:
    player, history, steps = _player(state, step.seat), state.history, (*state.deal.steps, step)
    require(state.stage == "playing" and step.covered == player.covered and len(steps) < MAX_STEPS)
    return replace(state, history=history.with_move(), deal=replace(state.deal, steps=steps))


def _settle(state: TableState, testimonies: Testimonies) -> TableState:
    """Counts the result, or voids it. `signatures.py` checks that the testimonies are genuine."""
    if state.room is None or (state.is_unsigned and not testimonies):
        return _with_points(state)
    standing = standing_after(state)
    require(testimonies and testimonies.keys() <= set(standing.witnesses))
    objections = {key: said for key, said in testimonies.items() if said.objection}
    signatures = {key: said.signature for key, said in testimonies.items() if not said.objection}
    if not standing.is_majority(len(signatures)):
        # Silence voids nothing, or a host could leave out the signatures on a hand that it lost.
        require(not standing.is_majority(len(standing.witnesses) - len(objections)))
        return replace(state, deal=replace(state.deal, objections=objections, void=True))
    result = SignedResult(standing, signatures)
    kept = (earlier for earlier in state.signed if earlier.peers > result.peers)
    return replace(
        _with_tallies(_with_points(state)),
        deal=replace(state.deal, objections=objections),
        room=replace(state.room, signed=(*kept, result)),
        history=state.history.with_result(state.hand, result.peers),
    )


def _with_points(state: TableState) -> TableState:
    deal = state.deal
    for seat in deal.winners:
        player = state.players[seat]
        state = _with_player(state, seat, replace(player, score=player.score + deal.points))
    winners = tuple(state.names[seat] for seat in deal.winners)
    sheet = (*state.sheet, SheetRow(state.hand, winners, deal.points))[-SHEET_ROWS:]
    return replace(state, sheet=sheet, champions=winners if deal.ends_match else ())


def _with_tallies(state: TableState) -> TableState:
    deal = state.deal
    for seat, player in enumerate(state.players):
        tally = replace(player.tally, hands=player.tally.hands + 1)
        if deal.ends_match:
            tally = replace(tally, matches=tally.matches + 1)
        if seat in deal.winners:
            tally = replace(tally, won=tally.won + 1, points=tally.points + deal.points)
        if seat in deal.winners and deal.ends_match:
            tally = replace(tally, matches_won=tally.matches_won + 1)
        state = _with_player(state, seat, replace(player, tally=tally))
    return replace(state, tallied_from=state.tallied_from or state.hand)


def _check(state: TableState) -> None:
    """What must hold of every state, so that no other code has to doubt it."""
    players, rules, deal = state.players, state.options.rules, state.deal
    keys = [player.key for player in (*players, *state.former) if player.key]
    require(len(keys) == len(set(keys)) and len(state.voters) == len(set(state.voters)))
    require(not state.room or all(bool(player.key) != bool(player.level) for player in players))
    require(all(player.key for player in players if player.served_by))
    require(all(seat < len(players) for seat in (state.dealer or 0, *(deal.commitments or ()))))
    require(all(seat < len(players) for seat in deal.winners))
    require(state.stage != "lobby" or deal == DealState())
    require(not (state.room and deal.top))
    require(state.stage != "revealed" or deal.seed)
    require(state.stage != "scored" or deal.winners)
    require(state.room or deal.seed or state.stage in ("lobby", "shuffling"))
    try:
        if state.stage == "lobby":
            rules.check_room_for(max(len(players), 2))
        else:
            rules.check_players(len(players))
    except Refusal:
        raise InvalidEntry from None


def _with_clean_names(state: TableState) -> TableState:
    players: list[Player] = []
    for player in state.players:
        name = unique_name(player.name, (earlier.name for earlier in players))
        players.append(replace(player, name=name))
    return replace(
        state,
        players=tuple(players),
        former=tuple(replace(player, name=clean_name(player.name)) for player in state.former),
        sheet=tuple(
            replace(row, winners=tuple(map(clean_name, row.winners))) for row in state.sheet
        ),
        champions=tuple(map(clean_name, state.champions)),
    )


def _player(state: TableState, seat: SeatNumber) -> Player:
    require(seat < len(state.players))
    return state.players[seat]


def _with_person(state: TableState, seat: SeatNumber, **changes: object) -> TableState:
    require(_player(state, seat).key)
    return _with_player(state, seat, replace(state.players[seat], **changes))


def _with_player(state: TableState, seat: SeatNumber, player: Player) -> TableState:
    return replace(state, players=(*state.players[:seat], player, *state.players[seat + 1 :]))


def _without(keys: tuple[str, ...], key: str | None) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key)


def require(condition: object) -> None:
    if not condition:
        raise InvalidEntry
