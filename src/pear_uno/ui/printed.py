"""War and replays as plain or JSON lines, with no pauses: for pipes."""

import json
import sys
from collections.abc import Iterator

import click

from pear_uno.fsm.cards import in_order
from pear_uno.fsm.game import replay
from pear_uno.fsm.moves import format_move
from pear_uno.fsm.record import Record
from pear_uno.table import saves
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.war import new_war
from pear_uno.ui.words import pastimes

Line = tuple[str, dict[str, object]]  # In words, and as JSON.


def print_game(launch: Launch, as_json: bool) -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    if launch.mode == "war":
        lines = _war(launch.names or (("", "") if as_json else _ask_names()), launch.seed)
    else:
        lines = _replay(saves.finished_hands(launch.file)[-1])
    for words, fields in lines:
        click.echo(json.dumps(fields) if as_json else words)


def _ask_names() -> tuple[str, ...]:
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)  # type: ignore[union-attr]
    names = []
    for number in (1, 2):
        if sys.stdin.isatty():
            click.echo(pastimes.ask_username(number), nl=False, err=True)
        names.append(sys.stdin.readline(2**16))
    return tuple(names)


def _war(wanted: tuple[str, ...], seed: int | None) -> Iterator[Line]:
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


def _replay(record: Record) -> Iterator[Line]:
    names = record.setup.names
    for number, (step, hand) in enumerate(zip((None, *record.steps), replay(record), strict=True)):
        player, move = (names[step.seat], format_move(step.move, names)) if step else (None, None)
        hands = dict(zip(names, map(in_order, hand.hands), strict=True))
        held = "; ".join(f"{name}: {' '.join(cards) or '-'}" for name, cards in hands.items())
        fields = {"player": player, "move": move, "top": hand.top, "colour": hand.colour}
        yield (
            f"{number}. {f'{player}: {move}' if step else 'dealt'} | top {hand.top} | {held}",
            {"type": "step", "step": number, **fields, "hands": hands},
        )
    assert hand.outcome
    winner, points = names[hand.outcome.winner], hand.outcome.points
    words = pastimes.points_won(winner, points)
    yield words, {"type": "result", "winner": winner, "points": points}
