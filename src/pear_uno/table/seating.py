"""Who sits where. Each function proposes changes for the lobby, or refuses."""

from collections.abc import Sequence

from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Refusal
from pear_uno.fsm.moves import find_seat
from pear_uno.fsm.rules import Rules, SeatNumber, switch_game
from pear_uno.table.log.entries import Change, Paired, Seated, Unseated
from pear_uno.table.log.state import Key, Options, Player, TableState
from pear_uno.table.reasons import EverySeatTaken, NoTeams, OwnPartner
from pear_uno.text import unique_name

BOT_NAMES = ("Anjou", "Bosc", "Comice", "Nashi", "Seckel", "Rocha", "Forelle", "Abate", "Kieffer")


def first_players(options: Options, people: Sequence[Player], bots: int) -> tuple[Player, ...]:
    options.rules.check_room_for(max(len(people) + bots, 2))
    players: list[Player] = []
    for number, person in enumerate(people, 1):
        name = unique_name(person.name, _names(players), blank=f"player {number}")
        players.append(Player(name, key=person.key, share_key=person.share_key))
    for _ in range(bots):
        players.append(_new_bot(players, options.level))
    return tuple(players)


def seat_bot(state: TableState, level: Level) -> Change:
    if not has_empty_seat(state):
        raise Refusal(EverySeatTaken())
    return Seated(_new_bot(state.players, level))


def pair_up(state: TableState, one: str, other: str) -> Change:
    if not state.options.rules.teams:
        raise Refusal(NoTeams())
    paired = Paired(find_seat(one, state.names), find_seat(other, state.names))
    if paired.one == paired.other:
        raise Refusal(OwnPartner())
    return paired


def seat_person(state: TableState, person: Player, may_add_seat: bool = True) -> list[Change]:
    """In an empty seat, or else a bot's, or else that of someone who quit. Empty if it is full."""
    if may_add_seat and has_empty_seat(state):
        return [Seated(person)]
    seats = list(enumerate(state.players))[::-1]
    spare = [seat for seat, player in seats if player.level]
    spare += [seat for seat, player in seats if player.presence == "left"]
    return [Unseated(spare[0]), Seated(person)] if spare else []


def has_empty_seat(state: TableState) -> bool:
    return _has_room_for(state, len(state.players) + 1)


def is_full(state: TableState) -> bool:
    """No newcomer would get a seat at the next deal."""
    return not seat_person(state, Player(""))


def roomier_rules(state: TableState) -> Rules | None:
    """The classic rules, if the table is full and they would seat one more."""
    classic = switch_game(state.options.rules, "classic").rules
    helps = not is_full(replace(state, options=replace(state.options, rules=classic)))
    return classic if is_full(state) and helps else None


def seats_after_watchers(state: TableState, watchers: int) -> int:
    """How many will play, once the watchers have filled the empty seats.

    With teams, one who would be left without a partner is given no empty seat.
    """
    seats, counts = len(state.players), state.options.rules.player_counts
    while watchers and _has_room_for(state, seats + 1):
        seats, watchers = seats + 1, watchers - 1
    odd_one_out = seats > len(state.players) and seats not in counts and seats - 1 in counts
    return seats - odd_one_out


def next_dealer(state: TableState, first: SeatNumber) -> SeatNumber:
    return first if state.dealer is None else (state.dealer + 1) % len(state.players)


def people_after(state: TableState, key: Key | None) -> list[Key]:
    """The seated peers, round the table from the one after `key`."""
    seat = state.seat_of(key)
    start = 0 if seat is None else seat + 1
    players = state.players[start:] + state.players[:start]
    return [who.key for who in players if who.key and not who.served_by]


def _new_bot(players: Sequence[Player], level: Level) -> Player:
    taken = _names(players)
    name = next((name for name in BOT_NAMES if unique_name(name, taken) == name), "Pear")
    return Player(unique_name(name, taken), level=level)


def _has_room_for(state: TableState, wanted: int) -> bool:
    rules = state.options.rules
    return wanted <= rules.max_players and rules.cards <= rules.max_cards(wanted)


def _names(players: Sequence[Player]) -> list[str]:
    return [player.name for player in players]
