"""Reads a game to resume or replay. Where none is named, a damaged one gives way to the next."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from pear_uno.errors import Failure, Reason
from pear_uno.table import reasons
from pear_uno.table.saves.archive.games import Archive, Listed, PastGame
from pear_uno.table.saves.folder import in_use
from pear_uno.table.saves.format import FORMAT
from pear_uno.table.saves.saved_game import (
    FinishedHand,
    SavedGame,
    checking_rules,
    read_finished_hands,
    read_save,
)
from pear_uno.table.table import restore_game
from pear_uno.text import clean, shown_path

T = TypeVar("T")


def game_to_resume(path: Path) -> SavedGame:
    if not (saved := read_save(path)):
        raise Failure(reasons.NoGameInSave(shown_path(path)))
    if saved.state.room:
        raise Failure(reasons.SaveOfARoom(clean(saved.began.room)))
    saved = _successor(saved) or saved
    state = saved.state
    with checking_rules(saved.path):
        state.options.rules.check_players(len(state.players))
        state.options.rules.check_cards(saved.began.deck)
        restore_game(state)
    return saved


def last_game_to_resume() -> tuple[SavedGame, list[Reason]]:
    """With what was wrong with any later ones. One that is being played does not count."""
    games = Archive().to_resume()
    games = [game for game in games if not (isinstance(game, PastGame) and game.latest.room)]
    idle = (game for game in games if not (isinstance(game, PastGame) and in_use(game.latest.path)))
    return _first(idle, lambda game: game_to_resume(game.latest.path), reasons.NothingToResume())


def hands_to_replay(paths: Sequence[Path]) -> list[FinishedHand]:
    """Those in the saves of one game, whose latest comes first. Oldest first, and never none."""
    hands: list[FinishedHand] = []
    for path in paths:
        known = {hand.number for hand in hands}
        hands += [hand for hand in read_finished_hands(path) if hand.number not in known]
    if not hands:
        raise Failure(reasons.NoFinishedHand(shown_path(paths[0])))
    return sorted(hands, key=lambda hand: hand.number)


def last_hands_to_replay() -> tuple[list[FinishedHand], list[Reason]]:
    """With what was wrong with any later games."""
    games = Archive().to_replay()
    return _first(games, lambda game: hands_to_replay(game.paths), reasons.NoFinishedHand())


def _successor(old: SavedGame) -> SavedGame | None:
    """A game of format 1 that has been played on is in a newer file."""
    latest = (game.latest for game in Archive().games) if old.format < FORMAT else ()
    found = (save for save in latest if save.table == old.began.table and save.format > old.format)
    return next((read_save(save.path) for save in found), None)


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
