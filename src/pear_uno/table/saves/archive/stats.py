"""Each player's figures. A player is known by name, in any letter case."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pear_uno.bots.levels import LEVELS, Level
from pear_uno.table.log.state import Tally
from pear_uno.table.saves.archive.index import Tallies
from pear_uno.table.saves.archive.results import HandResult, Participant

RECENT_HANDS = 10


class HeadToHead(NamedTuple):
    """Of the hands that both played, those that one of the two won."""

    rival: str
    won: int
    lost: int


class BotRecord(NamedTuple):
    """The hands that had a bot of this level among the opponents."""

    level: Level
    wins: list[bool]  # Oldest first.

    @property
    def recent(self) -> list[bool]:
        return self.wins[-RECENT_HANDS:]


@dataclass
class PlayerStats:
    name: str
    bot: bool
    # Oldest first: each hand, and who the player was in it.
    played: list[tuple[HandResult, Participant]] = field(default_factory=list, repr=False)
    # These also count the hands that only a table's tallies tell of.
    hands: int = 0
    hands_won: int = 0
    points: int = 0
    matches: int = 0
    matches_won: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.hands_won / self.hands)

    def count(self, tally: Tally, sign: int = 1) -> None:
        self.hands += sign * tally.hands
        self.hands_won += sign * tally.won
        self.points += sign * tally.points
        self.matches += sign * tally.matches
        self.matches_won += sign * tally.matches_won

    def last_hands(self, count: int) -> list[int | None]:
        """The points won in each, or None for a hand that was lost."""
        return [
            hand.points if me.name in hand.winners else None for hand, me in self.played[-count:]
        ]

    @cached_property
    def streaks(self) -> tuple[int, int]:
        """Hands won in a row: right now, and at best."""
        wins = (me.name in hand.winners for hand, me in self.played)
        runs = [sum(run) for _, run in groupby(wins)] or [0]
        return runs[-1], max(runs)

    @cached_property
    def head_to_head(self) -> list[HeadToHead]:
        """Against people, the most often met first. A pair in which neither won is left out."""
        records: dict[str, HeadToHead] = {}
        for hand, me, rival in self._rivals():
            if not rival.level:
                key = rival.name.casefold()
                _, won, lost = records.get(key, (None, 0, 0))
                won, lost = won + (me.name in hand.winners), lost + (rival.name in hand.winners)
                records[key] = HeadToHead(rival.name, won, lost)
        decided = (record for record in records.values() if record.won or record.lost)
        return sorted(decided, key=lambda record: -(record.won + record.lost))

    @cached_property
    def against_bots(self) -> list[BotRecord]:
        wins: dict[Level | None, dict[bytes, bool]] = defaultdict(dict)
        for hand, me, rival in self._rivals():
            wins[rival.level][hand.id] = me.name in hand.winners
        return [BotRecord(level, list(wins[level].values())) for level in LEVELS if wins[level]]

    def _rivals(self) -> Iterator[tuple[HandResult, Participant, Participant]]:
        for hand, me in self.played:
            yield from ((hand, me, other) for other in hand.participants if other.side != me.side)


def standings(
    results: Iterable[HandResult], tallied: Iterable[tuple[Tallies, list[HandResult]]] = ()
) -> list[PlayerStats]:
    """People and then bots, each by the hands that they won and then by their points."""
    players: dict[tuple[str, bool], PlayerStats] = {}

    def stats_of(name: str, bot: bool = False) -> PlayerStats:
        key = name.casefold(), bot
        if key not in players:
            players[key] = PlayerStats(name, bot)
        return players[key]

    for hand in results:
        for who in hand.participants:
            player = stats_of(who.name, bool(who.level))
            player.name = who.name  # As it was written last.
            player.played.append((hand, who))
            player.count(_tally_of(hand, who))
    # A person's tally replaces what was counted from the same hands, which may be only some.
    for tallies, hands in tallied:
        for name, tally in tallies.people.values():
            stats_of(name).count(tally)
        for hand in hands:
            for who in hand.participants:
                if who.key in tallies.people:
                    stats_of(who.name).count(_tally_of(hand, who), sign=-1)
    played = (player for player in players.values() if player.hands > 0)
    return sorted(played, key=lambda one: (one.bot, -one.hands_won, -one.points))


def _tally_of(hand: HandResult, who: Participant) -> Tally:
    matches = int(hand.ends_match)
    if who.name in hand.winners:
        return Tally(1, 1, hand.points, matches, matches)
    return Tally(hands=1, matches=matches)
