"""War and replays as plain or JSON lines, with no pauses: for pipes."""

import json
import sys
from collections.abc import Iterator
from itertools import chain

import click

from pear_uno.errors import Reason
from pear_uno.fsm.moves import format_move
from pear_uno.stdio import is_terminal
from pear_uno.table.saves.archive.opening import hands_to_replay, last_hands_to_replay
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.model.war import new_war
from pear_uno.ui.words import pastimes
from pear_uno.ui.words.advice import explain_advice
from pear_uno.ui.words.plain import game
from pear_uno.ui.words.reasons import explain

PrintedLine = tuple[str, dict[str, object]]  # In words, and as JSON.


def print_game(launch: Launch, as_json: bool) -> None:
    if launch.mode == "war":
        lines = _war(launch.names or (("", "") if as_json else _ask_names()), launch.seed)
    else:
        file = launch.file
        hands, problems = (hands_to_replay([file]), []) if file else last_hands_to_replay()
        lines = chain(map(_warning, problems), _replay(Replay(hands)))
    for words, fields in lines:
        click.echo(json.dumps(fields) if as_json else words)


def _warning(reason: Reason) -> PrintedLine:
    message = explain(reason)
    return message, {"type": "warning", "message": message, "code": reason.code}


def _ask_names() -> tuple[str, ...]:
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)  # type: ignore[union-attr]
    names = []
    for number in (1, 2):
        if is_terminal(0):
            click.echo(pastimes.ask_username(number), nl=False, err=True)
        names.append(sys.stdin.readline(2**16))
    return pastimes.or_numbers(names)


def _war(wanted: tuple[str, ...], seed: int | None) -> Iterator[PrintedLine]:
    war = new_war(wanted, seed)
    war.skip_to_end()
    for round_ in war.shown:
        yield (
            pastimes.war_round(round_, war.names, str),
            {
                "type": "round",
                "round": round_.number,
                "draws": [[str(one), str(two)] for one, two in round_.flips],
                "winner": round_.winner,
                "cards": round_.cards,
            },
        )
    result = {"winner": round_.winner, "rounds": round_.number}
    yield pastimes.war_result(round_), {"type": "result", **result}


def _replay(replay: Replay) -> Iterator[PrintedLine]:
    names = replay.record.setup.names
    for number, (view, cards, _, step, advice) in enumerate(replay.moments):
        player, move = (names[step.seat], format_move(step.move, names)) if step else (None, None)
        hands = dict(zip(names, cards, strict=True))
        held = "; ".join(f"{name}: {' '.join(cards) or '-'}" for name, cards in hands.items())
        fields = {"player": player, "move": move, "top": view.top, "colour": view.colour}
        line: dict[str, object] = {"type": "step", "step": number, **fields, "hands": hands}
        if advice:
            reason = explain_advice(advice.reason, names)
            line["advice"] = {"move": format_move(advice.move, names), "reason": reason}
        yield pastimes.replay_step(number, player, move, view.top, held), line
    assert view.outcome
    winners, points = [names[seat] for seat in view.outcome.winners], view.outcome.points
    line = {"type": "result", "winner": winners[0], "points": points}
    if winners[1:]:
        yield game.winners(winners, None, points), {**line, "winners": winners}
    else:
        yield pastimes.points_won(winners[0], points), line
