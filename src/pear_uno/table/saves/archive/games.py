"""The saved games: those to resume, replay or delete, and the results of their hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from pear_uno.errors import Failure
from pear_uno.table.reasons import CannotDelete, GameInUse
from pear_uno.table.saves.archive.index import IndexedSave, Tallies, UnreadableSave, index_saves
from pear_uno.table.saves.archive.results import HandResult
from pear_uno.table.saves.folder import delete_save, in_use
from pear_uno.text import shown_path


class PastRoom(NamedTuple):
    """Rooms of one name are different rooms if their passwords differ."""

    name: str
    has_password: bool = False
    id: bytes = b""

    def holds(self, save: IndexedSave) -> bool:
        """A save of an older format says only that there was a password, so it fits any."""
        is_namesake = (save.room, save.has_password) == (self.name, self.has_password)
        return is_namesake and save.room_id in (b"", self.id)


@dataclass(frozen=True)
class PastGame:
    """One table. It has several saves if there are backups, or two here had seats at it."""

    saves: list[IndexedSave]  # The furthest first.

    @property
    def latest(self) -> IndexedSave:
        return self.saves[0]

    @property
    def played_at(self) -> float:
        return self.latest.played_at

    @property
    def paths(self) -> list[Path]:
        return [save.path for save in self.saves]

    @property
    def can_resume(self) -> bool:
        return self.latest.unfinished and any(save.seated for save in self.saves)

    @property
    def can_replay(self) -> bool:
        return any(result.has_moves for save in self.saves for result in save.results)


Listed: TypeAlias = PastGame | UnreadableSave


class Archive:
    """The folder of saves as it is now. Every list has the last played first."""

    def __init__(self) -> None:
        found = index_saves()
        self.unreadable = [save for save in found if isinstance(save, UnreadableSave)]
        self._saves = [save for save in found if isinstance(save, IndexedSave) and save.deals]

    @cached_property
    def games(self) -> list[PastGame]:
        games: list[PastGame] = []
        for copies in _by_table(self._saves):
            games.append(game := PastGame(copies[:1]))
            for copy in copies[1:]:
                if _went_another_way(copy, game.latest):
                    games.append(PastGame([copy]))
                else:
                    game.saves.append(copy)
        return sorted(games, key=lambda game: -game.played_at)

    @cached_property
    def rooms(self) -> list[PastRoom]:
        """Those in which a hand was finished."""
        played = (save for save in self._saves if save.room and save.results)
        rooms = dict.fromkeys(PastRoom(one.room, one.has_password, one.room_id) for one in played)
        told_apart = {room.name for room in rooms if room.id}
        return [
            room
            for room in rooms
            if room.id or not room.has_password or room.name not in told_apart
        ]

    def room_named(self, name: str) -> PastRoom:
        """The last played of that name."""
        return next((room for room in self.rooms if room.name == name), PastRoom(name))

    def to_resume(self) -> list[Listed]:
        return _by_date([game for game in self.games if game.can_resume], self.unreadable)

    def to_replay(self) -> list[Listed]:
        return _by_date([game for game in self.games if game.can_replay], self.unreadable)

    def results(self, room: PastRoom | None = None) -> list[HandResult]:
        """Each hand once, oldest first. With a `room`, only those that were played in it."""
        dated: dict[bytes, tuple[int, int, HandResult]] = {}  # By id, which a branch shares.
        for copies in _by_table(self._saves_in(room)):
            # A clock that was put back must not change the order of one table's hands.
            no_later = 10**13
            for hand in reversed(_hands_of_table(copies)):
                no_later = min(no_later, hand.at)
                dated.setdefault(hand.id, (no_later, hand.number, hand))
        return [hand for _, _, hand in sorted(dated.values(), key=lambda one: one[:2])]

    def tallied(self, room: PastRoom | None = None) -> list[tuple[Tallies, list[HandResult]]]:
        """The tallies of each table in a room, and which of their hands `results` has too."""
        signed = [save for save in self._saves_in(room) if save.room]
        branches = [save for save in signed if save.table != save.root]
        found = []
        for copies in _by_table(save for save in signed if save.table == save.root):
            if tallies := max(copies, key=lambda copy: copy.deals).tallies:
                hands = {hand.number: hand for hand in _hands_before_forks(tallies, branches)}
                hands |= {hand.number: hand for hand in _hands_of_table(copies)}
                found.append((tallies, [hands[n] for n in hands if n >= tallies.first_hand]))
        return found

    def _saves_in(self, room: PastRoom | None) -> list[IndexedSave]:
        return self._saves if room is None else list(filter(room.holds, self._saves))


def delete_game(game: Listed) -> None:
    paths = game.paths if isinstance(game, PastGame) else [game.path]
    if any(map(in_use, paths)):
        raise Failure(GameInUse())
    for path in reversed(paths):  # If one fails, no older save is left to pass for the latest.
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Failure(CannotDelete(shown_path(path), str(error.strerror))) from None
        delete_save(path)


def _by_table(saves: Iterable[IndexedSave]) -> Iterable[list[IndexedSave]]:
    """The copies of each, the furthest first."""
    tables: dict[bytes, list[IndexedSave]] = {}
    for save in sorted(saves, key=lambda save: save.progress, reverse=True):
        tables.setdefault(save.table, []).append(save)
    return tables.values()


def _went_another_way(copy: IndexedSave, furthest: IndexedSave) -> bool:
    """Both an offline game and its backup were played on, so neither holds all of the other."""
    if copy.room or not copy.progress[0]:
        return False
    ids = {hand.id for hand in furthest.results}
    return any(hand.has_moves and hand.id not in ids for hand in copy.results)


def _hands_of_table(copies: list[IndexedSave]) -> Sequence[HandResult]:
    """By number. A copy that knows a hand only from the score sheet cannot tell its id."""
    if len(copies) == 1:
        return copies[0].results
    hands = [hand for copy in copies for hand in copy.results]
    seen = [hand for hand in hands if hand.has_moves]
    heard_of = {hand.number: hand for hand in reversed(hands) if not hand.has_moves}
    for hand in seen:
        heard_of.pop(hand.number, None)
    return sorted([*seen, *heard_of.values()], key=lambda hand: (hand.number, hand.at))


def _hands_before_forks(tallies: Tallies, branches: list[IndexedSave]) -> list[HandResult]:
    """On a full disk, the hands that a kept branch shares with its table are only in the branch."""
    hands = (hand for branch in branches for hand in branch.results)
    return [hand for hand in hands if tallies.history.holds(hand.dealt_at[0], hand.dealt_at[1] + 1)]


def _by_date(*lists: Sequence[Listed]) -> list[Listed]:
    return sorted((game for games in lists for game in games), key=lambda game: -game.played_at)
