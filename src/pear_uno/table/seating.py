"""Who sits where. Each function gives a new `TableState`, or refuses."""

from collections.abc import Collection

from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Rules, Seat
from pear_uno.table.state import Options, Player, TableState
from pear_uno.text import unique_name

BOT_NAMES = ("Anjou", "Bosc", "Comice", "Nashi", "Seckel", "Rocha", "Forelle", "Abate", "Kieffer")


def new_state(options: Options, people: list[Player], bots: int) -> TableState:
    options.rules.check_players(max(len(people) + bots, 2))
    state = TableState(options, ())
    for number, person in enumerate(people, 1):
        name = unique_name(person.name, state.names, blank=f"player {number}")
        state = _added(state, replace(person, name=name))
    for _ in range(bots):
        state = with_bot(state, options.level)
    return state


def with_bot(state: TableState, level: Level) -> TableState:
    if not _has_empty_seat(state):
        raise Refusal("Every seat is taken")
    name = next((name for name in BOT_NAMES if unique_name(name, state.names) == name), "Pear")
    return _added(state, Player(unique_name(name, state.names), level=level))


def with_person(state: TableState, name: str, key: str) -> TableState | None:
    """In an empty seat, or else a bot's, or else that of someone who quit. None if it is full."""
    if not _has_empty_seat(state):
        seats = list(enumerate(state.players))[::-1]
        spare = [seat for seat, player in seats if player.level]
        spare += [seat for seat, player in seats if player.presence == "left"]
        if not spare:
            return None
        state = without(state, spare[0])
    return _added(state, Player(unique_name(name, state.names), key=key))


def without(state: TableState, seat: Seat) -> TableState:
    players = state.players[:seat] + state.players[seat + 1 :]
    dealer = state.dealer
    if dealer is not None and dealer >= seat:  # So that the deal still passes to the next in line.
        dealer = (dealer - 1) % len(players)
    return replace(state, players=players, dealer=dealer)


def without_absent(state: TableState, expected: Collection[str] = ()) -> TableState:
    """For the lobby. Someone who only dropped out keeps their seat if they have points to lose."""
    for seat, player in list(enumerate(state.players))[::-1]:
        dropped_out = player.presence == "away" and not (player.score or player.key in expected)
        if dropped_out or player.presence == "left":
            state = without(state, seat)
    return state


def with_rules(state: TableState, rules: Rules, target: int | None) -> TableState:
    rules.check_players(max(len(state.players), 2))
    return state.with_options(rules=rules, target=target)


def _has_empty_seat(state: TableState) -> bool:
    rules, wanted = state.options.rules, len(state.players) + 1
    return wanted <= rules.max_players and rules.cards <= rules.max_cards(wanted)


def _added(state: TableState, player: Player) -> TableState:
    return replace(state, players=(*state.players, player))
