"""Reads the saves of 0.1.0, which held pictures of the table and not a log.

Such a file is never changed. Its table goes on in a new file, from one summary.
"""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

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
from pear_uno.table.log.state import DealState, Key, Name, Options, Presence, TableState
from pear_uno.table.saves.format import Began, SaveKind, SaveLines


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


class OldSave:
    def __init__(self, lines: SaveLines) -> None:
        self.began: Began | None = None
        self.quit = False
        self.states: list[TableState] = []  # One for each deal, and one for now.
        self._lines = lines
        self._stood: _Stood | None = None
        self._deal: _Dealt | None = None
        self._steps: list[Step] = []
        self.states += self._read()

    def _read(self) -> Iterator[TableState]:
        entries: Iterator[_OldEntry] = self._lines.values(_OldEntry, 1)  # type: ignore[arg-type]
        for number, entry in enumerate(entries, 1):
            match entry:
                case _Began(kind, seed, deck, room, name, password) if number == 1:
                    table = digest(self._lines.path.name)[:8]
                    self.began = Began(kind, table, seed, deck, room, name, password)
                    self.quit = (
                        kind == "guest"
                    )  # A guest's save never said, and was never reopened.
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
        era = Era(digest((self._lines.path.name, term))[:8], 0, term, 1, 0, branch=False)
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
