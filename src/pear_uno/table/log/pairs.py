"""Who plays with whom under the `teams` rule.

In a hand, partners are simply those who sit opposite. But seats shift as people come and go, so
the table also remembers its pairs by name: those of the last deal, or those that the host chose.
After each change in the lobby, everyone is seated so that those pairs are opposite again.
"""

from typing import TypeAlias

from msgspec.structs import replace

from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log.state import TableState

SeatPair: TypeAlias = tuple[SeatNumber, SeatNumber]


def pairs_of(state: TableState) -> list[SeatPair]:
    """In seat order. While the table is short of players, some of them have no partner."""
    rules, names = state.options.rules, state.names
    if not rules.teams:
        return []
    pairs: list[SeatPair] = []
    single = {name: seat for seat, name in enumerate(names)}
    for one, other in state.pairs:
        if one != other and one in single and other in single:
            first, second = sorted((single.pop(one), single.pop(other)))
            pairs.append((first, second))
    if state.can_deal:
        # Newcomers sit last, so each of them joins somebody whose partner has gone.
        seats, half = list(single.values()), len(single) // 2
        pairs += zip(seats[:half], seats[half:], strict=True)
    return sorted(pairs)


def named_pairs(state: TableState) -> tuple[tuple[str, str], ...]:
    names = state.names
    return tuple((names[one], names[other]) for one, other in pairs_of(state))


def with_pair(state: TableState, one: SeatNumber, other: SeatNumber) -> TableState:
    """These two become partners, and so do the two whom they leave."""
    chosen = state.names[one], state.names[other]
    kept = [pair for pair in named_pairs(state) if not {*pair} & {*chosen}]
    return replace(state, pairs=(chosen, *kept))


def with_partners_opposite(state: TableState) -> TableState:
    if not (state.options.rules.teams and state.can_deal):
        return state
    firsts, seconds = zip(*pairs_of(state), strict=True)
    order = [*firsts, *seconds]
    dealer = None if state.dealer is None else order.index(state.dealer)
    return replace(state, players=tuple(state.players[seat] for seat in order), dealer=dealer)
