"""Each player's figures. A player is known by name, in any letter case."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pear_uno.bots.levels import LEVELS, Level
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
    hands_won: int = 0
    points: int = 0
    matches: int = 0
    matches_won: int = 0

    @property
    def hands(self) -> int:
        return len(self.played)

    @property
    def percent_won(self) -> int:
        return round(100 * self.hands_won / self.hands)

    def last_hands(self, count: int) -> list[int | None]:
        """The points won in each, or None for a hand that was lost."""
        return [
            hand.points if me.name in hand.winners else None for hand, me in self.played[-count:]
        ]

    @cached_property
    def streaks(self) -> tuple[int, int]:
        """Hands won in a row: right now, and at best."""
        wins = (me.name in hand.winners for hand, me in self.played)
        runs = [sum(run) for _, run in groupby(wins)]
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


def standings(results: Iterable[HandResult]) -> list[PlayerStats]:
    """People and then bots, each by the hands that they won and then by their points."""
    players: dict[tuple[str, bool], PlayerStats] = {}
    for hand in results:
        for who in hand.participants:
            key = who.name.casefold(), bool(who.level)
            if not (player := players.get(key)):
                player = players[key] = PlayerStats(who.name, bool(who.level))
            player.name = who.name  # As it was written last.
            player.played.append((hand, who))
            player.matches += hand.ends_match
            if who.name in hand.winners:
                player.hands_won += 1
                player.points += hand.points
                player.matches_won += hand.ends_match
    return sorted(players.values(), key=lambda one: (one.bot, -one.hands_won, -one.points))
