"""War and replays as plain or JSON lines, with no pauses: for pipes."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

import click

from pear_uno.errors import Reason
from pear_uno.fsm.moves import format_move
from pear_uno.fsm.war import PlayingCard, Round
from pear_uno.stdio import is_terminal
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.playback import Replay, new_war
from pear_uno.ui.model.start import AskPlayers, ReplayPlan, WarPlan, next_step
from pear_uno.ui.words.advice import explain_advice
from pear_uno.ui.words.hand import headlines
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, or_numbers, with_stop

PrintedLine = tuple[str, dict[str, object]]  # In words, and as JSON.


def print_game(launch: Launch, as_json: bool) -> None:
    step = next_step(replace(launch, front="json" if as_json else "pipe"))
    if isinstance(step, AskPlayers):
        step = next_step(step.answer(_ask_names()))
    if isinstance(step, WarPlan):
        lines = _war(step)
    else:
        assert isinstance(step, ReplayPlan)
        lines = chain(map(_warning, step.passed_over), _replay(Replay(step.hands)))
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
            click.echo(_("Player {number}'s username: ").format(number=number), nl=False, err=True)
        names.append(sys.stdin.readline(2**16))
    return or_numbers(names)


def war_round(round_: Round, names: tuple[str, str], name_of: Callable[[PlayingCard], str]) -> str:
    first, second = names
    said = [_("Round {number}:").format(number=round_.number)]
    for one, two in round_.flips:
        flip = _("{first} turns {one}, {second} turns {two}.")
        said.append(flip.format(first=first, second=second, one=name_of(one), two=name_of(two)))
        if one.strength == two.strength:
            said.append(_("War!"))
    if one.strength == two.strength:
        said.append(_("No cards left to turn."))
    won = _("{name} wins the round.") if round_.winner else _("Nobody wins the round.")
    left = _("Cards: {first} {one}, {second} {two}.").format(
        first=first, second=second, one=round_.cards[0], two=round_.cards[1]
    )
    return " ".join([*said, won.format(name=round_.winner), left])


def war_result(last: Round) -> str:
    if last.winner:
        text = ngettext(
            "{name} wins the game after {count} round.",
            "{name} wins the game after {count} rounds.",
            last.number,
        )
    else:
        text = ngettext(
            "The game is a draw after {count} round.",
            "The game is a draw after {count} rounds.",
            last.number,
        )
    return text.format(name=last.winner, count=last.number)


def _war(plan: WarPlan) -> Iterator[PrintedLine]:
    war = new_war(plan.names, plan.seed)
    war.skip_to_end()
    for round_ in war.shown:
        yield (
            war_round(round_, war.names, str),
            {
                "type": "round",
                "round": round_.number,
                "draws": [[str(one), str(two)] for one, two in round_.flips],
                "winner": round_.winner,
                "cards": round_.cards,
            },
        )
    result = {"winner": round_.winner, "rounds": round_.number}
    yield war_result(round_), {"type": "result", **result}


def _replay(replay: Replay) -> Iterator[PrintedLine]:
    names = replay.record.setup.names
    for number, (view, cards, _news, step, advice) in enumerate(replay.moments):
        player, move = (names[step.seat], format_move(step.move, names)) if step else (None, None)
        hands = dict(zip(names, cards, strict=True))
        held = "; ".join(f"{name}: {' '.join(cards) or '-'}" for name, cards in hands.items())
        fields = {"player": player, "move": move, "top": view.top, "colour": view.colour}
        line: dict[str, object] = {"type": "step", "step": number, **fields, "hands": hands}
        if advice:
            reason = explain_advice(advice.reason, names)
            line["advice"] = {"move": format_move(advice.move, names), "reason": reason}
        text = _("{number}. dealt | top {top} | {hands}")
        if move:
            text = _("{number}. {name}: {move} | top {top} | {hands}")
        yield text.format(number=number, name=player, move=move, top=view.top, hands=held), line
    assert view.outcome
    outcome, winners = view.outcome, [names[seat] for seat in view.outcome.winners]
    line = {"type": "result", "winner": winners[0], "points": outcome.points}
    if outcome.places:
        line["places"] = [names[seat] for seat in outcome.places]
    if winners[1:]:
        words = headlines(outcome, all_of(winners), is_yours=False, is_match=False)[0]
        yield with_stop(words), {**line, "winners": winners}
    else:
        text = ngettext("{name} wins {count} point.", "{name} wins {count} points.", outcome.points)
        yield text.format(name=winners[0], count=outcome.points), line
