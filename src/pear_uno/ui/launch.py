"""What the command line asked for. None, or nothing, stands where it did not say."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from pear_uno.bots.levels import Level
from pear_uno.fsm.cards import Card
from pear_uno.fsm.rules import House, RulesName, make_rules
from pear_uno.swarm.network import Network
from pear_uno.table.log.state import Options
from pear_uno.ui.settings import Settings

Mode: TypeAlias = Literal[
    "menu", "host", "join", "solo", "hotseat", "learn", "war", "resume", "replay", "stats"
]


@dataclass(frozen=True)
class Launch:
    mode: Mode
    network: Network
    room: str | None = None
    name: str | None = None
    names: tuple[str, ...] = ()  # For hot-seat and War.
    password: str = field(default="", repr=False)
    rules: RulesName | None = None
    house: tuple[House, ...] | None = None
    target: int | None = None
    cards: int | None = None
    bots: int | None = None
    level: Level | None = None
    turn_timer: int | None = None
    seed: int | None = None
    deck: tuple[Card, ...] = ()
    fast: bool = False
    reopen: Literal["always", "never"] | None = None  # `host --continue` or `--new`.
    listed: bool = False  # `host --list`.
    file: Path | None = None  # To resume or replay.

    def options(self, mode: Mode, settings: Settings) -> Options:
        """A flag wins over a setting, and a setting over the default."""
        house = settings.house if self.house is None else self.house
        if mode == "hotseat" and self.house is None:
            house = tuple(rule for rule in house if rule != "jump-in")
        name = self.rules or settings.rules or ("classic" if mode == "hotseat" else "pear")
        return Options(
            rules=make_rules(name, house, self.cards),
            target=self.target or settings.target,
            level=self.level or settings.level,
            fast=self.fast,
            turn_timer=self.turn_timer,
        )

    def bots_for(self, mode: Mode) -> int:
        return (3 if mode == "solo" else 0) if self.bots is None else self.bots
