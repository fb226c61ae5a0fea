"""Who sits where. Each function gives a new `Standing`, or refuses."""

from collections.abc import Collection

from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Rules, Seat
from pear_uno.table.standing import Options, Player, Standing
from pear_uno.text import unique_name

BOT_NAMES = ("Anjou", "Bosc", "Comice", "Nashi", "Seckel", "Rocha", "Forelle", "Abate", "Kieffer")


def new_standing(options: Options, people: list[Player], bots: int) -> Standing:
    options.rules.check_players(max(len(people) + bots, 2))
    standing = Standing(options, ())
    for number, person in enumerate(people, 1):
        name = unique_name(person.name, standing.names, blank=f"player {number}")
        standing = _added(standing, replace(person, name=name))
    for _ in range(bots):
        standing = with_bot(standing, options.level)
    return standing


def with_bot(standing: Standing, level: Level) -> Standing:
    if not _has_empty_seat(standing):
        raise Refusal("Every seat is taken")
    name = next((name for name in BOT_NAMES if unique_name(name, standing.names) == name), "Pear")
    return _added(standing, Player(unique_name(name, standing.names), level=level))


def with_person(standing: Standing, name: str, key: str) -> Standing | None:
    """In an empty seat, or else a bot's, or else that of someone who quit. None if it is full."""
    if not _has_empty_seat(standing):
        seats = list(enumerate(standing.players))[::-1]
        spare = [seat for seat, player in seats if player.level]
        spare += [seat for seat, player in seats if player.presence == "left"]
        if not spare:
            return None
        standing = without(standing, spare[0])
    return _added(standing, Player(unique_name(name, standing.names), key=key))


def without(standing: Standing, seat: Seat) -> Standing:
    players = standing.players[:seat] + standing.players[seat + 1 :]
    dealer = standing.dealer
    if dealer is not None and dealer >= seat:  # So that the deal still passes to the next in line.
        dealer = (dealer - 1) % len(players)
    return replace(standing, players=players, dealer=dealer)


def without_absent(standing: Standing, expected: Collection[str] = ()) -> Standing:
    """For the lobby. Someone who only dropped out keeps their seat if they have points to lose."""
    for seat, player in list(enumerate(standing.players))[::-1]:
        dropped_out = player.presence == "away" and not (player.score or player.key in expected)
        if dropped_out or player.presence == "left":
            standing = without(standing, seat)
    return standing


def with_rules(standing: Standing, rules: Rules, target: int | None) -> Standing:
    rules.check_players(max(len(standing.players), 2))
    return standing.with_options(rules=rules, target=target)


def _has_empty_seat(standing: Standing) -> bool:
    rules, wanted = standing.options.rules, len(standing.players) + 1
    return wanted <= rules.max_players and rules.cards <= rules.max_cards(wanted)


def _added(standing: Standing, player: Player) -> Standing:
    return replace(standing, players=(*standing.players, player))
