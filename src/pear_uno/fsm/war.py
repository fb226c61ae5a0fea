"""War: two decks, no decisions.

Each `flip` turns one card from each deck. A tie leads to `war`, where the flips go on within the
same round; otherwise the round is settled, and the game ends once somebody holds no cards.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from statemachine import State, StateChart

from pear_uno.fsm.shuffle import Shuffler

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")


@dataclass(frozen=True)
class PlayingCard:
    rank: str
    suit: str

    @property
    def strength(self) -> int:
        return RANKS.index(self.rank)

    def __str__(self) -> str:
        return self.rank + self.suit


PACK = tuple(PlayingCard(rank, suit) for suit in SUITS for rank in RANKS)


class Deck:
    """Face down: it can be counted, but not looked through."""

    def __init__(self, cards: Iterable[PlayingCard]) -> None:
        self._cards = deque(cards)

    def __len__(self) -> int:
        return len(self._cards)

    def turn(self) -> PlayingCard:
        return self._cards.popleft()

    def put_under(self, cards: Iterable[PlayingCard]) -> None:
        self._cards.extend(cards)


@dataclass(frozen=True)
class WarPlayer:
    name: str
    deck: Deck


@dataclass(frozen=True)
class Round:
    number: int
    flips: tuple[tuple[PlayingCard, PlayingCard], ...]  # More than one: there was a war.
    winner: str | None  # None only if both ran out together.
    cards: tuple[int, int]
    last: bool  # Then its winner has won the game.


@dataclass
class _Table:
    players: tuple[WarPlayer, WarPlayer]
    shuffler: Shuffler
    flips: list[tuple[PlayingCard, PlayingCard]] = field(default_factory=list)
    latest: Round | None = None
    state: str | None = None


class WarChart(StateChart[_Table]):
    allow_event_without_transition = False
    catch_errors_as_events = False

    ready = State(initial=True)
    compare = State(enter="turn_cards")
    war = State()
    collect = State(enter="award_cards")
    over = State(final=True)

    flip = compare.from_(ready, war)

    compare.to(war, cond="is_tied", unless="is_anyone_out")
    compare.to(collect)
    collect.to(over, cond="is_anyone_out")
    collect.to(ready)

    def turn_cards(self) -> None:
        one, two = self.model.players
        self.model.flips.append((one.deck.turn(), two.deck.turn()))

    def is_tied(self) -> bool:
        one, two = self.model.flips[-1]
        return one.strength == two.strength

    def is_anyone_out(self) -> bool:
        return not all(player.deck for player in self.model.players)

    def award_cards(self) -> None:
        table = self.model
        if self.is_tied():
            winner = next((player for player in table.players if player.deck), None)
        else:
            first, second = table.flips[-1]
            winner = table.players[second.strength > first.strength]
        if winner:
            # Picked up in table order, the cards fall into cycles and most games never end.
            pot = [card for pair in table.flips for card in pair]
            winner.deck.put_under(table.shuffler.shuffled(pot))
        one, two = table.players
        table.latest = Round(
            number=table.latest.number + 1 if table.latest else 1,
            flips=tuple(table.flips),
            winner=winner.name if winner else None,
            cards=(len(one.deck), len(two.deck)),
            last=self.is_anyone_out(),
        )
        table.flips.clear()


def play_war(names: tuple[str, str], seed: bytes) -> Iterator[Round]:
    shuffler = Shuffler(seed)
    cards = shuffler.shuffled(PACK)
    players = WarPlayer(names[0], Deck(cards[:26])), WarPlayer(names[1], Deck(cards[26:]))
    return play_rounds(players, shuffler)


def play_rounds(players: tuple[WarPlayer, WarPlayer], shuffler: Shuffler) -> Iterator[Round]:
    table = _Table(players, shuffler)
    chart = WarChart(table)
    while table.state != "over":
        chart.send("flip")
        if table.state != "war":
            assert table.latest
            yield table.latest
