"""From entries to the table's state. The same pure code runs offline and on every peer.

Entries may come from a damaged file or a dishonest host, so each is checked against the state that
it applies to. Whether the moves are legal cannot be told here, since the cards are secret: that is
the audit's question.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log import entries
from pear_uno.table.log.entries import Change, Entry, Summary
from pear_uno.table.log.state import (
    MAX_FORMER,
    MAX_REMOVED,
    MAX_WATCHERS,
    SHEET_ROWS,
    DealState,
    Player,
    SheetRow,
    TableState,
)
from pear_uno.table.pairs import named_pairs, with_pair, with_partners_opposite
from pear_uno.text import clean_name, unique_name

MAX_STEPS = 100_000  # Far beyond any hand. It bounds what a host can make its guests remember.
COUNT_LIMIT = 2**36  # Later hosts count on from a summary's numbers, and must not overflow.


class InvalidEntry(Exception):
    """An entry that no honest copy of this program writes."""


def restore(first: Entry) -> TableState:
    """The state after the summary that a log begins with."""
    if not isinstance(first.change, Summary):
        raise InvalidEntry
    state = _with_clean_names(first.change.state)
    history = state.history
    counts = (history.index, history.moves, history.term, history.era.number, state.hand)
    scores = (player.score for player in (*state.players, *state.former))
    _require(max(*counts, *scores, state.abandoned) < COUNT_LIMIT)
    _check(state)
    return fold(state, replace(first, change=Summary(state)))


def fold_all(state: TableState, more: Iterable[Entry]) -> TableState:
    for entry in more:
        state = fold(state, entry)
    return state


def fold(state: TableState, entry: Entry) -> TableState:
    change = entry.change
    _require(entry.index == state.history.index + 1)
    if isinstance(change, entries.Moved):
        state = _move(state, change.step)
    elif isinstance(change, entries.Elected):
        state = _begin_era(state, change, entry)
    else:
        state = _apply(state, change)
        _check(state)
        if state.stage == "lobby":
            state = with_partners_opposite(state)
    _require(entry.term == state.history.term)
    return replace(state, history=replace(state.history, index=entry.index))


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
            _require(_player(state, one) is not _player(state, other))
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
            _require(seed is None and deal.commitments is not None if room else seed)
            deal = replace(deal, seed=seed, top=top, box=box, shares=shares)
            return replace(state, stage="playing", deal=deal)
        case entries.Scored(winners, points), "playing":
            return _score(state, winners, points)
        case entries.MatchWon(winners), "scored":
            return replace(state, champions=tuple(_player(state, seat).name for seat in winners))
        case entries.Revealed(secrets), "scored" if bool(secrets) == bool(room):
            deal = replace(deal, secrets=secrets, seed=secrets.seed) if secrets else deal
            return replace(_with_result_shown(state), stage="revealed", deal=deal)
        case entries.Cleared(), "scored" if deal.scored_in != state.history.era.id:
            # A new host that cannot open the deck keeps the points all the same.
            return replace(_with_result_shown(state), stage="lobby", deal=DealState())
        case entries.Cleared(), "shuffling" | "playing" | "revealed":
            abandoned = state.abandoned + state.in_hand
            return replace(state, stage="lobby", deal=DealState(), abandoned=abandoned)
    raise InvalidEntry


def _seat(state: TableState, player: Player) -> TableState:
    before = state.person(player.key) if player.key else None
    name, score = unique_name(player.name, state.names), before.score if before else 0
    room = state.room and replace(state.room, admitted=_without(state.admitted, player.key))
    return replace(
        state,
        players=(*state.players, replace(player, name=name, score=score)),
        former=tuple(former for former in state.former if former is not before),
        room=room,
    )


def _unseat(state: TableState, seat: SeatNumber) -> TableState:
    player, dealer = _player(state, seat), state.dealer
    players = state.players[:seat] + state.players[seat + 1 :]
    _require(players)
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
    _require(state.stage == "playing" and step.covered == player.covered and len(steps) < MAX_STEPS)
    return replace(state, history=history.with_move(), deal=replace(state.deal, steps=steps))


def _score(state: TableState, winners: Sequence[SeatNumber], points: int) -> TableState:
    for seat in winners:
        player = _player(state, seat)
        state = _with_player(state, seat, replace(player, score=player.score + points))
    row = SheetRow(state.hand, tuple(state.names[seat] for seat in winners), points)
    history = state.history
    deal = replace(state.deal, scored_in=history.era.id, scored_index=history.index + 1)
    return replace(state, stage="scored", deal=deal, sheet=(*state.sheet, row)[-SHEET_ROWS:])


def _with_result_shown(state: TableState) -> TableState:
    return replace(state, history=replace(state.history, result_index=state.deal.scored_index))


def _check(state: TableState) -> None:
    """What must hold of every state, so that no other code has to doubt it."""
    players, rules, deal = state.players, state.options.rules, state.deal
    keys = [player.key for player in (*players, *state.former) if player.key]
    _require(len(keys) == len(set(keys)) and len(state.voters) == len(set(state.voters)))
    _require(not state.room or all(bool(player.key) != bool(player.level) for player in players))
    _require(all(seat < len(players) for seat in (state.dealer or 0, *(deal.commitments or ()))))
    _require(all(step.seat < len(players) for step in deal.steps))
    _require(not (state.room and deal.top))
    _require(state.stage != "revealed" or deal.seed)
    _require(state.room or deal.seed or state.stage in ("lobby", "shuffling"))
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
    _require(seat < len(state.players))
    return state.players[seat]


def _with_person(state: TableState, seat: SeatNumber, **changes: object) -> TableState:
    _require(_player(state, seat).key)
    return _with_player(state, seat, replace(state.players[seat], **changes))


def _with_player(state: TableState, seat: SeatNumber, player: Player) -> TableState:
    return replace(state, players=(*state.players[:seat], player, *state.players[seat + 1 :]))


def _without(keys: tuple[str, ...], key: str | None) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key)


def _require(condition: object) -> None:
    if not condition:
        raise InvalidEntry
