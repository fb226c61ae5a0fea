"""Converts the saves of older versions, so that all other code reads only today's format.

The file itself is replaced only when its table is played on.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.fsm.cards import Card
from pear_uno.fsm.game import Phase
from pear_uno.fsm.record import Seed, Setup, Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log import state
from pear_uno.table.log.deal_secrets import Secret, Secrets, digest
from pear_uno.table.log.history import Count, Era, History, Id
from pear_uno.table.log.log import first_entry
from pear_uno.table.log.state import DealState, Key, Name, Options, Presence, TableState
from pear_uno.table.saves.format import (
    FORMAT,
    SUMMARY,
    Began,
    SaveKind,
    SaveLines,
    decode_line,
    encode_head,
    encode_line,
)

# Older formats kept some facts only in the file's name. A copy's name has more around this.
_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}-(?:offline|(?:host|guest)-(?P<owner>[0-9a-f]{16}))")


def converted(old: SaveLines) -> SaveLines:
    if old.version == 1:
        table = _Format1(old)
        lines = [encode_line([first_entry(state)]).rstrip() for state in table.states]
    else:
        lines = [_from_format_2(line) if SUMMARY in line else line for line in old.lines[2:]]
    return SaveLines(old.path, FORMAT, encode_head(converted_began(old)).splitlines() + lines)


def converted_began(old: SaveLines) -> Began:
    began = _Format1(old).began if old.version == 1 else old.began()
    if began is None:
        raise old.damaged(1)
    name = _NAME.search(old.path.name)
    return replace(
        began,
        owner=(name and name["owner"]) or "",
        converted_from=old.version,
        file_date=min(max(old.path.stat().st_mtime_ns // 10**6, 0), 10**13 - 1),
    )


def had_quit(old: SaveLines) -> bool:
    """Format 1 said it in the save itself."""
    return _Format1(old).quit


# Format 2, of version 0.2.0. Its log is today's, but a summary listed who had moved.


def _from_format_2(line: bytes) -> bytes:
    found = decode_line(line, list[Any])
    if found is None:
        return line
    for entry in found[0]:
        match entry:
            case [_, _, ["summary", {"history": list(history)}]]:
                del history[3:4]
    return encode_line(found[0]).rstrip()


# Format 1, of version 0.1.0, held pictures of the table. Each deal becomes one summary.


class _Player(Struct):
    name: Name
    score: Count = 0
    level: Level | None = None
    key: Key | None = None
    presence: Presence = "here"
    covered: bool = False
    excused: bool = False


class _OldRoom(Struct):
    id: Id
    host: Key
    admitted: Annotated[tuple[Key, ...], Meta(max_length=state.MAX_WATCHERS)] = ()
    removed: Annotated[tuple[Key, ...], Meta(max_length=state.MAX_REMOVED)] = ()


class _OldState(Struct):
    options: Options
    players: Annotated[tuple[_Player, ...], Meta(min_length=1, max_length=10)]
    hand: Count = 0
    dealer: SeatNumber | None = None
    sheet: Annotated[tuple[tuple[Count, Name, Count], ...], Meta(max_length=30)] = ()
    abandoned: Count = 0
    charter: _OldRoom | None = None


class _Shares(Struct):
    secret: Secret
    guests: dict[SeatNumber, Secret]


class _Began(Struct, tag="began"):
    kind: SaveKind
    seed: Seed | None = None
    deck: tuple[Card, ...] = ()
    room: str = ""
    name: str = ""
    password: bool = False


class _Stood(Struct, tag="stood"):
    phase: Phase
    standing: _OldState


class _Dealt(Struct, tag="dealt"):
    setup: Setup
    shares: _Shares | None = None


class _Moved(Struct, tag="moved"):
    step: Step


class _Closed(Struct, tag="closed"):
    pass


_OldEntry: TypeAlias = _Began | _Stood | _Dealt | _Moved | _Closed


class _Format1:
    def __init__(self, lines: SaveLines) -> None:
        self.began: Began | None = None
        self.quit = False
        self._lines = lines
        name = _NAME.search(lines.path.name)
        self._name = f"{name[0]}.jsonl" if name else lines.path.name
        self._stood: _Stood | None = None
        self._deal: _Dealt | None = None
        self._steps: list[Step] = []
        self.states = list(self._read())  # One for each deal, and one for now.

    def _read(self) -> Iterator[TableState]:
        for number, line in enumerate(self._lines.lines[1:], 1):
            found: Any = decode_line(line, _OldEntry)  # type: ignore[arg-type]
            match entry := found and found[0]:
                case _Began(kind, seed, deck, room, name, password) if number == 1:
                    table = digest(self._name)[:8]
                    self.began = Began(kind, table, seed, deck, room, name, password)
                    self.quit = kind == "guest"  # A guest's save never said.
                case _Stood(phase, standing) if self.began:
                    moved_on = self._stood and self._stood.standing.hand != standing.hand
                    if self._deal and (phase in ("lobby", "deal") or moved_on):
                        yield self._state()
                        self._deal = None
                    self._stood = entry
                    if standing.charter:
                        self.began = replace(self.began, table=standing.charter.id)
                case _Dealt() if self._stood:
                    self._deal, self._steps = entry, []
                case _Moved(step) if self._deal:
                    self._steps.append(step)
                case _Closed():
                    self.quit = True
                case _:
                    raise self._lines.damaged(number)
        if self._stood:
            yield self._state()

    def _state(self) -> TableState:
        assert self._stood and self.began
        old = self._stood.standing
        scored = bool(old.sheet) and old.sheet[-1][0] == old.hand
        stage: state.TableStage = "lobby"
        if self._deal:
            stage = "revealed" if scored else "playing"
        elif self._stood.phase == "deal":
            stage = "shuffling"
        # Old copies of one table share no entries, so the term says which of them has seen most.
        term = 4 * old.hand + 2 * scored + (self.began.kind == "host")
        era = Era(digest((self._name, term))[:8], 0, term, 1, 0, branch=False)
        best, target = max(old.players, key=lambda player: player.score), old.options.target
        return TableState(
            options=old.options,
            players=tuple(
                state.Player(who.name, who.score, who.level, who.key, who.presence, who.covered)
                for who in old.players
            ),
            room=_room(old),
            history=History((era,)),
            stage=stage,
            deal=self._deal_state(),
            hand=old.hand,
            abandoned=old.abandoned,
            dealer=old.dealer,
            sheet=tuple(state.SheetRow(hand, (name,), points) for hand, name, points in old.sheet),
            champions=(best.name,) if target and best.score >= target else (),
        )

    def _deal_state(self) -> DealState:
        if self._deal is None:
            return DealState()
        setup, shares = self._deal.setup, self._deal.shares
        deal = DealState(tuple(self._steps), setup.seed, setup.top)
        if shares is None:
            return deal
        secrets = Secrets(shares.secret, shares.guests)
        commitment, commitments = secrets.commitments
        return replace(deal, commitment=commitment, commitments=commitments, secrets=secrets)


def _room(old: _OldState) -> state.RoomState | None:
    if (charter := old.charter) is None:
        return None
    voters = [who.key for who in old.players if who.presence != "left" and not who.excused]
    keys = tuple(filter(None, voters)) or (charter.host,)
    return state.RoomState(charter.host, keys, None, charter.admitted, charter.removed)
