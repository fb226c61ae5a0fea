"""War and replays in the plain mode. A person steps through them; a pipe gets all at once."""

from collections.abc import Iterator

from pear_uno.ui.lines.console import Console
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.model.war import WarGame
from pear_uno.ui.plain.narrator import tell
from pear_uno.ui.plain.phrases import take
from pear_uno.ui.words import pastimes
from pear_uno.ui.words.advice import would_have
from pear_uno.ui.words.plain import game, vocabulary


async def play_war(console: Console, war: WarGame) -> None:
    def last_round() -> str:
        assert war.latest
        return pastimes.war_round(war.latest, war.names, pastimes.playing_card_name)

    if console.attended:
        await console.write([pastimes.war_help()])
    while not war.over:
        match await _next_step(console) if console.attended else "next":
            case "quit":
                return
            case "next":
                war.step()
                await console.write([last_round()])
            case "end":
                war.skip_to_end()
                await console.write([last_round()])
            case _:
                await console.write([pastimes.war_help()])
    assert war.latest
    await console.write([pastimes.war_result(war.latest)])


async def show_replay(console: Console, replay: Replay) -> None:
    await console.write(_opening(replay))
    if not console.attended:
        await console.write(_rest(replay))
        return
    await console.write([pastimes.replay_help()])
    while (step := await _next_step(console)) != "quit":
        await console.write(_step_through(replay, step))


async def _next_step(console: Console) -> str | None:
    if (line := await console.read()) is None:
        return "quit"
    words = line.split()
    if not words:
        return "next"
    return take(words, vocabulary.steps)[0] or take(words, vocabulary.commands)[0]


def _step_through(replay: Replay, step: str | None) -> Iterator[str]:
    match step:
        case "next" | "end" if replay.moment.view.outcome:
            yield pastimes.replay_over()
        case "next" | "back":
            replay.go_to(replay.move + (1 if step == "next" else -1))
            yield _moment(replay)
        case "end":
            yield from _rest(replay)
        case "mark" if replay.marked:
            replay.go_to_next_mark()
            yield f"{pastimes.move_number(replay.move)} {_moment(replay)}"
        case "mark":
            yield pastimes.no_marks()
        case "earlier" | "later":
            replay.turn_to(replay.hand + (1 if step == "later" else -1))
            yield from _opening(replay)
        case "hands":
            yield from _hands(replay)
        case "top":
            yield game.top_card(replay.moment.view)
        case _:
            yield pastimes.replay_help()


def _opening(replay: Replay) -> list[str]:
    title = pastimes.replay_title(replay.hand + 1, len(replay.hands))
    return [title, *_hands(replay), _moment(replay)]


def _rest(replay: Replay) -> Iterator[str]:
    for move in range(replay.move + 1, len(replay.moments)):
        replay.go_to(move)
        yield _moment(replay)


def _hands(replay: Replay) -> Iterator[str]:
    return map(game.their_cards, replay.record.setup.names, replay.moment.hands)


def _moment(replay: Replay) -> str:
    said = list(map(tell, replay.moment.news))
    if (advice := replay.moment.advice) and (step := replay.moment.step):
        said.append(would_have(advice, step.seat, replay.record.setup.names))
    if outcome := replay.moment.view.outcome:
        names = [replay.record.setup.names[seat] for seat in outcome.winners]
        said.append(game.winners(names, None, outcome.points))
    return " ".join(said)
