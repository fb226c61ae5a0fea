"""War and replays in the plain mode. A person steps through them; a pipe gets all at once."""

from collections.abc import Iterator

from pear_uno.fsm.war import PlayingCard
from pear_uno.ui.lines.console import Console
from pear_uno.ui.model.playback import Replay, WarGame
from pear_uno.ui.plain import answers, vocabulary
from pear_uno.ui.plain.phrases import take
from pear_uno.ui.printed import war_result, war_round
from pear_uno.ui.words.advice import would_have
from pear_uno.ui.words.language import _, pgettext


async def play_war(console: Console, war: WarGame) -> None:
    def last_round() -> str:
        assert war.latest
        return war_round(war.latest, war.names, _playing_card_name)

    how = _("Press Enter for the next round. Type end for the result, or quit.")
    if console.attended:
        await console.write([how])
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
                await console.write([how])
    assert war.latest
    await console.write([war_result(war.latest)])


def _playing_card_name(card: PlayingCard) -> str:
    faces = {
        "J": pgettext("playing card", "Jack"),
        "Q": pgettext("playing card", "Queen"),
        "K": pgettext("playing card", "King"),
        "A": pgettext("playing card", "Ace"),
    }
    suits = {
        "C": _("{rank} of Clubs"),
        "D": _("{rank} of Diamonds"),
        "H": _("{rank} of Hearts"),
        "S": _("{rank} of Spades"),
    }
    return suits[card.suit].format(rank=faces.get(card.rank, card.rank))


async def show_replay(console: Console, replay: Replay) -> None:
    await console.write(_opening(replay))
    if not console.attended:
        await console.write(_rest(replay))
        return
    await console.write([_replay_help()])
    while (step := await _next_step(console)) != "quit":
        await console.write(_step_through(replay, step))


async def _next_step(console: Console) -> str | None:
    if (line := await console.read()) is None:
        return "quit"
    words = line.split()
    if not words:
        return "next"
    steps, commands = vocabulary.ways(vocabulary.STEPS), vocabulary.ways(vocabulary.COMMANDS)
    return take(words, commands | steps)[0]


def _step_through(replay: Replay, step: str | None) -> Iterator[str]:
    match step:
        case "next" | "end" if replay.moment.view.outcome:
            yield _("That was the last move.")
        case "next" | "back":
            replay.go_to(replay.move + (1 if step == "next" else -1))
            yield _moment(replay)
        case "end":
            yield from _rest(replay)
        case "mark" if replay.marked:
            replay.go_to_next_mark()
            yield " ".join([_("Move {number}.").format(number=replay.move), _moment(replay)])
        case "mark":
            yield _("Hard would have made the same moves.")
        case "earlier" | "later":
            replay.turn_to(replay.hand + (1 if step == "later" else -1))
            yield from _opening(replay)
        case "hands":
            yield from _hands(replay)
        case "top":
            yield answers.top_card(replay.moment.view)
        case _:
            yield _replay_help()


def _replay_help() -> str:
    return _(
        "Press Enter for the next move. You can also type back, hands, top, end, quit,"
        " mark for the next move that hard would have played otherwise,"
        " and earlier or later for another hand."
    )


def _opening(replay: Replay) -> list[str]:
    title = _("Replay of hand {number} of {hands}.")
    title = title.format(number=replay.hand + 1, hands=len(replay.hands))
    return [title, *_hands(replay), _moment(replay)]


def _rest(replay: Replay) -> Iterator[str]:
    for move in range(replay.move + 1, len(replay.moments)):
        replay.go_to(move)
        yield _moment(replay)


def _hands(replay: Replay) -> Iterator[str]:
    return map(answers.their_cards, replay.record.setup.names, replay.moment.hands)


def _moment(replay: Replay) -> str:
    said = list(map(answers.tell, replay.moment.news))
    if (advice := replay.moment.advice) and (step := replay.moment.step):
        said.append(would_have(advice, step.seat, replay.record.setup.names))
    if outcome := replay.moment.view.outcome:
        said.append(answers.winners(outcome, replay.record.setup.names, None, of_match=False))
    return " ".join(said)
