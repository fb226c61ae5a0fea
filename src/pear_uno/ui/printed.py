"""War and replays as plain or JSON lines, with no pauses: for pipes."""

import json
import secrets
import sys
from collections.abc import Iterator

import click

from pear_uno.fsm.cards import in_order
from pear_uno.fsm.game import replay
from pear_uno.fsm.moves import format_move
from pear_uno.fsm.record import Record
from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.war import Round, play_war
from pear_uno.table import saves
from pear_uno.text import counted, unique_name
from pear_uno.ui.launch import Launch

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
            click.echo(f"Player {number}'s username: ", nl=False, err=True)
        names.append(sys.stdin.readline(2**16))
    return tuple(names)


def _war(wanted: tuple[str, ...], seed: int | None) -> Iterator[Line]:
    first = unique_name(wanted[0], (), blank="player 1")
    names = first, unique_name(wanted[1], [first], blank="player 2")
    for round_ in play_war(names, secrets.token_bytes(32) if seed is None else seed_from(seed)):
        yield (
            _round_in_words(round_, names),
            {
                "type": "round",
                "round": round_.number,
                "draws": [[str(one), str(two)] for one, two in round_.flips],
                "winner": round_.winner,
                "cards": round_.cards,
            },
        )
    verdict = f"{round_.winner} wins the game" if round_.winner else "The game is a draw"
    words = f"{verdict} after {counted(round_.number, 'round')}."
    yield words, {"type": "result", "winner": round_.winner, "rounds": round_.number}


def _round_in_words(round_: Round, names: tuple[str, str]) -> str:
    flips = [f"{names[0]} turns {one}, {names[1]} turns {two}." for one, two in round_.flips]
    one, two = round_.flips[-1]
    ran_out = " War! No cards left to turn." if one.strength == two.strength else ""
    winner = f"{round_.winner} wins the round." if round_.winner else "Nobody wins the round."
    left = f"Cards: {names[0]} {round_.cards[0]}, {names[1]} {round_.cards[1]}."
    return f"Round {round_.number}: {' War! '.join(flips)}{ran_out} {winner} {left}"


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
    words = f"{winner} wins {counted(points, 'point')}."
    yield words, {"type": "result", "winner": winner, "points": points}
