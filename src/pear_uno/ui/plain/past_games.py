"""Saved games in the plain mode: choosing one to resume or replay, and deleting one."""

from pear_uno.errors import Failure
from pear_uno.table.reasons import NoFinishedHand, NothingToResume
from pear_uno.table.saves.archive.games import Listed, PastGame, delete_game
from pear_uno.ui.launch import Mode
from pear_uno.ui.lines.console import Console
from pear_uno.ui.model.stats import read_archive
from pear_uno.ui.plain.asking import agrees, ask
from pear_uno.ui.plain.phrases import take
from pear_uno.ui.words import past_games
from pear_uno.ui.words.plain import vocabulary
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop

AT_A_TIME = 5  # Listening takes time.


async def choose_game(console: Console, mode: Mode, even_of_one: bool) -> PastGame | None:
    """None if the player goes back."""
    archive = await read_archive()
    games = archive.to_resume() if mode == "resume" else archive.to_replay()
    if not games:
        raise Failure(NothingToResume() if mode == "resume" else NoFinishedHand())
    if len(games) == 1 and isinstance(games[0], PastGame) and not even_of_one:
        return games[0]
    told, said = AT_A_TIME, _numbered(games, 0)
    while games:
        line = await ask(console, *said, past_games.ask_which_game(more=told < len(games)))
        verb, rest = take(line.split(), vocabulary.lists)
        number = vocabulary.fold(" ".join(rest)) if line else "1"
        game = {str(place): game for place, game in enumerate(games, 1)}.get(number)
        match verb, game:
            case "quit", _:
                raise EOFError
            case "back", _:
                break
            case "more", _:
                told, said = told + AT_A_TIME, _numbered(games, told)
            case _, None:
                said = []
            case "delete", _ if game:
                told, said = AT_A_TIME, await _delete(console, games, game) + _numbered(games, 0)
            case _, PastGame():
                return game
            case _ if game:
                said = [past_games.progress(game)]
    await console.write([] if games else said)
    return None


def _numbered(games: list[Listed], first: int) -> list[str]:
    part = enumerate(games[first : first + AT_A_TIME], first + 1)
    return [f"{number}: {past_games.in_full(game)}" for number, game in part]


async def _delete(console: Console, games: list[Listed], game: Listed) -> list[str]:
    if not await agrees(console, past_games.ask_to_delete(game)):
        return []
    try:
        delete_game(game)
    except Failure as failure:
        return [with_stop(explain(failure.reason))]
    games.remove(game)
    return [past_games.ListWords().deleted]
