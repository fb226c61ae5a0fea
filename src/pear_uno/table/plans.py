"""What to play. `open_session` makes a session of a plan."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from pear_uno.fsm.cards import DeckCard
from pear_uno.swarm.network import Network
from pear_uno.table.log.state import Options


@dataclass(frozen=True)
class OfflinePlan:
    people: tuple[str, ...]  # One is solo; more is hot-seat.
    bots: int
    options: Options
    seed: int | None = None
    deck: tuple[DeckCard, ...] = ()


@dataclass(frozen=True)
class ResumePlan:
    fast: bool = False  # Pauses are a matter of this run, not of the game.
    untimed: bool = False
    file: Path | None = None  # None for the last unfinished game.


@dataclass(frozen=True)
class RoomPlan:
    room: str
    name: str
    network: Network
    password: str = field(default="", repr=False)
    hosting: Options | None = None  # None to join.
    bots: int = 0
    # What a host does with an unfinished table of this room that nobody is playing at.
    reopen: Literal["ask", "always", "never", "after_crash"] = "after_crash"
    listed: bool = False  # The host has asked for the room to be listed on the LAN.
    table: bytes | None = None  # The saved table to carry on, in place of the room's latest.
    phones: bool = False  # Serve phones from the start.
    phone_url: str | None = None  # The address of the player's own tunnel.
    scripted: bool = False  # A script plays. Under a name of its own, that is no person's visit.


@dataclass(frozen=True)
class GuidedPlan:
    name: str
    fast: bool = False


Plan: TypeAlias = OfflinePlan | GuidedPlan | ResumePlan | RoomPlan
