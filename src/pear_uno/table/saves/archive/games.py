"""The saved games: those to resume, replay or delete, and the results of their hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from pear_uno.errors import Failure
from pear_uno.table.reasons import CannotDelete, GameInUse
from pear_uno.table.saves.archive.index import IndexedSave, UnreadableSave, index_saves
from pear_uno.table.saves.archive.results import HandResult
from pear_uno.table.saves.file import delete_save
from pear_uno.table.saves.folder import in_use
from pear_uno.text import shown_path


@dataclass(frozen=True)
class PastGame:
    """One table. It has several saves if it began in format 1, or two here had seats at it."""

    saves: list[IndexedSave]  # The last played first.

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
        return self.latest.unfinished

    @property
    def can_replay(self) -> bool:
        return any(result.has_moves for save in self.saves for result in save.results)


Listed: TypeAlias = PastGame | UnreadableSave


class Archive:
    """The folder of saves as it is now. Every list has the last played first."""

    def __init__(self) -> None:
        found = index_saves()
        self.unreadable = [save for save in found if isinstance(save, UnreadableSave)]
        self._saves = [save for save in found if isinstance(save, IndexedSave)]

    @property
    def games(self) -> list[PastGame]:
        tables: dict[bytes, PastGame] = {}
        # A backup that is put back can give an older format's file the later date.
        for save in sorted(self._saves, key=lambda save: -save.format):
            if save.deals:
                tables.setdefault(save.table, PastGame([])).saves.append(save)
        return sorted(tables.values(), key=lambda game: -game.played_at)

    @property
    def rooms(self) -> list[str]:
        """Those in which a hand was finished."""
        return list(dict.fromkeys(save.room for save in self._saves if save.room and save.results))

    def to_resume(self) -> list[Listed]:
        offline = [save for save in self.unreadable if save.path.stem.endswith("-offline")]
        return _by_date([game for game in self.games if game.can_resume], offline)

    def to_replay(self) -> list[Listed]:
        return _by_date([game for game in self.games if game.can_replay], self.unreadable)

    def results(self, room: str | None = None) -> list[HandResult]:
        """Each hand once, oldest first. With a `room`, only those that were played in it."""
        saves = [save for save in self._saves if room in (None, save.room)]
        hands = [(save.table, hand) for save in saves for hand in reversed(save.results)]
        # A branch shares a hand's id. Two seats at one table share its number, even where one of
        # them knows it only from the score sheet, and so cannot tell its id.
        ids: set[bytes] = set()
        numbers: set[tuple[bytes, int]] = set()
        counted: list[int] = []
        for place in sorted(range(len(hands)), key=lambda place: not hands[place][1].has_moves):
            table, hand = hands[place]
            if hand.id not in ids and (hand.has_moves or (table, hand.number) not in numbers):
                counted.append(place)
            ids.add(hand.id)
            numbers.add((table, hand.number))
        return [hands[place][1] for place in sorted(counted, reverse=True)]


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


def _by_date(*lists: Sequence[Listed]) -> list[Listed]:
    return sorted((game for games in lists for game in games), key=lambda game: -game.played_at)
