"""What has been asked for so far, by flags and then by the answers to the start's questions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from pear_uno.bots.levels import Level
from pear_uno.errors import Reason
from pear_uno.fsm.cards import DeckCard
from pear_uno.fsm.rules import House, RulesName, make_rules
from pear_uno.swarm.network import Network
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.archive.rooms import Visit, visits
from pear_uno.table.saves.format import NetworkChoice
from pear_uno.text import same_name
from pear_uno.ui.settings import RunSettings, Settings

Mode: TypeAlias = Literal[
    "menu", "host", "join", "solo", "hotseat", "learn", "war", "resume", "replay", "stats"
]
# A pipe is a script that uses the plain mode. It is asked only what has no default.
Front: TypeAlias = Literal["screen", "plain", "pipe", "json"]


@dataclass(frozen=True)
class Launch:
    """None, or nothing, stands where nobody has said."""

    mode: Mode
    network: Network  # With the defaults filled in.
    network_flags: NetworkChoice = field(default_factory=NetworkChoice)
    front: Front = "screen"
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
    deck: tuple[DeckCard, ...] = ()
    fast: bool = False
    reopen: Literal["always", "never"] | None = None  # `host --continue` or `--new`.
    listed: bool = False  # `host --list`.
    phones: bool = False
    phone_url: str | None = None
    file: Path | None = None  # To resume or replay.

    # Only menus and answers set these.
    from_menu: bool = False
    answered: frozenset[type] = frozenset()  # The kinds of question.
    people: int | None = None  # How many will play hot-seat.
    visit: Visit | None = None  # The earlier visit to a room that this one goes back to.
    table: bytes | None = None  # The one of its tables that was picked.
    correcting: RoomPlan | None = None  # Its room or password was wrong, and the rest stays.

    # One object for the whole run, shared by every launch that is made from this one.
    run_settings: RunSettings = field(default_factory=RunSettings, repr=False, compare=False)

    @property
    def by_person(self) -> bool:
        return self.front in ("screen", "plain")

    @property
    def settings(self) -> Settings:
        """What a person last picked in a menu never changes a game in the JSON mode."""
        settings = self.run_settings.current
        return Settings(name=settings.name) if self.front == "json" else settings

    def remember(self, **changes: Any) -> Reason | None:
        """Change settings, which from now on outrank the flags. A script's are not stored.

        Gives a warning if they could not be stored. They hold for this run all the same.
        """
        return self.run_settings.change(changes, store=self.by_person)

    def choose(self, mode: Mode) -> "Launch":
        """What an entry of the menu starts with."""
        return replace(self, mode=mode, from_menu=True)

    @property
    def flagged_name(self) -> str | None:
        return self._flags().name

    def visits(self) -> Iterator[Visit]:
        """The earlier visits to rooms that this player may go back to, the latest first.

        A flag asks for those under its name. A script that had a name of its own is not a person.
        """
        if name := self.flagged_name:
            return (visit for visit in visits() if same_name(visit.name, name))
        own = self.settings.name if self.by_person else ""
        return (one for one in visits() if not (own and one.scripted) or same_name(one.name, own))

    def with_network(self, network: Network) -> "Launch":
        """What an invitation says of the network counts as flags."""
        if network == self.network:
            return self
        return replace(self, network=network, network_flags=NetworkChoice.of(network))

    def options(self) -> Options:
        """A flag wins over a setting, and a setting over the default."""
        flags, settings, hotseat = self._flags(), self.settings, self.mode == "hotseat"
        name = flags.rules or settings.rules or ("classic" if hotseat else "pear")
        house = flags.house
        if house is None:  # A remembered rule that this game cannot have is simply left out.
            house = ()
            for rule in settings.house:
                is_possible = make_rules(name, house).availability(rule) != "impossible"
                if is_possible and not (hotseat and rule == "jump-in"):
                    house += (rule,)
        return Options(
            rules=make_rules(name, house, self.cards),
            target=settings.target if flags.target is None else flags.target or None,
            level=flags.level or settings.level,
            fast=self.fast,
            turn_timer=self.turn_timer,
        )

    def bots_for(self) -> int:
        usual = 3 if self.mode == "solo" else 0
        return usual if self.bots is None else self.bots

    def _flags(self) -> "Launch":
        """Without those that a setting has outranked."""
        outranked = self.run_settings.changed & {"name", "rules", "house", "target", "level"}
        cleared: dict[str, Any] = dict.fromkeys(outranked)
        return replace(self, **cleared)
