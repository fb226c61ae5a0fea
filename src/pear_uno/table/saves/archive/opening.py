"""Reads a game to resume or replay. Where none is named, a damaged one gives way to the next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Raw

from pear_uno.errors import Failure, Reason
from pear_uno.table import reasons
from pear_uno.table.saves.archive.games import Archive, Listed, PastGame
from pear_uno.table.saves.archive.results import read_results
from pear_uno.table.saves.folder import in_use
from pear_uno.table.saves.format import decode_line
from pear_uno.table.saves.saved_game import (
    FinishedHand,
    SavedGame,
    checking_rules,
    read_save,
)
from pear_uno.text import shown_path

T = TypeVar("T")


def game_to_resume(path: Path) -> SavedGame:
    from pear_uno.table.table import restore_game  # Slow to import, and a room needs it only later.

    saved = read_save(path)
    saved = _successor(saved) or saved
    state = saved.state
    with checking_rules(saved.path):
        state.options.rules.check_players(len(state.players))
        state.options.rules.check_cards(saved.began.deck)
        restore_game(state)
    return saved


def last_game_to_resume() -> tuple[SavedGame, list[Reason]]:
    """With what was wrong with any later ones. Rooms, and games in use, do not count."""
    idle = filter(_is_idle_offline_game, Archive().to_resume())
    return _first(idle, lambda game: game_to_resume(game.latest.path), reasons.NothingToResume())


def hands_to_replay(paths: Sequence[Path]) -> list[FinishedHand]:
    """Those in the saves of one game, whose latest comes first. Oldest first, and never none."""
    found: dict[int, FinishedHand] = {}
    for path in reversed(paths):
        found |= {hand.number: hand for hand in _finished_hands(path)}
    if not found:
        raise Failure(reasons.NoFinishedHand(shown_path(paths[0])))
    hands = [found[number] for number in sorted(found)]
    _ = hands[-1].record  # A replay opens at the last, so any fault in it is raised now.
    return hands


def last_hands_to_replay() -> tuple[list[FinishedHand], list[Reason]]:
    """With what was wrong with any later games."""
    games = Archive().to_replay()
    return _first(games, lambda game: hands_to_replay(game.paths), reasons.NoFinishedHand())


def _finished_hands(path: Path) -> Iterator[FinishedHand]:
    """A damaged line costs only its own hand."""
    saved = read_save(path)
    for result in read_results(saved):
        if result.lines:
            lines = saved.lines.lines[result.lines[0] : result.lines[1] + 1]
            if all(decode_line(line, Raw) for line in lines):
                yield FinishedHand(result.number, path, lines)


def _is_idle_offline_game(game: Listed) -> bool:
    if isinstance(game, PastGame):
        return not (game.latest.room or in_use(game.latest.path))
    return "-offline" in game.path.name


def _successor(old: SavedGame) -> SavedGame | None:
    """Version 0.2.0 played a game of format 1 on in a new file."""
    if old.began.converted_from != 1 or old.dated:
        return None
    latest = (game.latest for game in Archive().games)
    return next((read_save(save.path) for save in latest if save.table == old.table), None)


def _first(
    games: Iterable[Listed], read: Callable[[PastGame], T], if_none: Reason
) -> tuple[T, list[Reason]]:
    problems: list[Reason] = []
    for game in games:
        if not isinstance(game, PastGame):
            problems.append(game.reason)
            continue
        try:
            return read(game), problems
        except Failure as failure:
            problems.append(failure.reason)
    raise Failure(problems[0] if problems else if_none)
