"""The line above the hand, which says what the table is waiting for.

It never mentions a call, unless the player has asked to be reminded.
"""

from typing import NamedTuple

from pear_uno.fsm.moves import Challenge, Draw, NameColour, Pass, Play
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.turn import call_is_due
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, line_width, shorten, width
from pear_uno.ui.screen.paint.tones import ALARM, BACKDROP, BRIGHT, DARK, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.words.cards import card_name
from pear_uno.ui.words.screen.menus import OptionWords
from pear_uno.ui.words.screen.room import whereabouts
from pear_uno.ui.words.screen.table import PromptWords, SeatWords


class _Prompt(NamedTuple):
    wordings: list[str]
    tag: Span | None = None
    key: str = ""  # What a click on it presses.


def draw_prompt(grid: Grid, row: Box, model: GameModel, controls: Controls, asks: str = "") -> None:
    """`asks` is the question of a picker that is open."""
    scene, view, words = controls.scene, controls.view, PromptWords()
    wait = None
    if scene.countdown is not None:
        wait = grid.seconds_until(model.scene_at + scene.countdown)
    prompt = _prompt(controls, words, wait)
    if model.status and model.status.stage == "reconnecting":
        prompt = _Prompt(words.out_of_touch)
    tags = [_tag(SeatWords().called), Span(" ")] if controls.armed else []
    if model.reminds and controls.face_up and not controls.armed and call_is_due(view):
        tags = [_tag(words.reminder_tag), Span(" ")]
    tags += [prompt.tag, Span(" ")] if prompt.tag else []
    sent = controls.sent
    values = {
        "name": shorten(scene.players[view.turn or 0].name, 20),
        "card": card_name(
            sent.card if isinstance(sent, Play) else min(controls.playable, default=view.top)
        ),
        "seconds": wait,
        "pending": view.pending,
    }
    wordings = [asks] if asks else [wording.format_map(values) for wording in prompt.wordings]
    text = first_that_fits(wordings, row.w - line_width(tags))
    if prompt.tag and width(text) > row.w - line_width(tags):
        text = ""  # The footer has the same keys.
    line = [*tags, Span(text, TEXT if prompt.tag or asks else MUTED)]
    grid.fill(row, BACKDROP)
    taken = grid.write(row.in_line_with(grid.table_top, line_width(line)), line)
    if prompt.key:
        grid.spot(taken, prompt.key)


def _tag(text: str) -> Span:
    return Span(f" {text} ", DARK, GOLD)


def _prompt(controls: Controls, words: PromptWords, wait: int | None) -> _Prompt:
    view, players = controls.view, controls.scene.players
    if view.turn is None:
        return _Prompt([""])
    if controls.scene.paused:
        return _Prompt(words.paused, _tag(words.paused_tag))
    if controls.seat is not None and players[controls.seat].covered:
        return _Prompt(words.covered, _tag(words.bot_tag), "b")
    if controls.awaited is not None:
        return _Prompt([""])
    if controls.lingering:
        return _Prompt(words.turn_over, _tag(words.turn_over_tag), "enter")
    player = players[view.turn]
    if controls.my_turn:
        named = words.turn_tag.format(name=shorten(player.name, 12))
        whose = named if controls.shared else words.your_turn_tag
        whose += f" {OptionWords().seconds(wait)}" if wait else ""
        colours = (BRIGHT, ALARM) if view.pending else (DARK, PEAR)
        return _Prompt(_choices(controls, words), Span(f" {whose} ", *colours))
    if controls.playable:
        return _Prompt(words.jump_in, _tag(words.jump_in_tag))
    if wait is not None:
        return _Prompt(words.away_countdown if player.presence == "away" else words.countdown)
    if player.covered:
        return _Prompt(words.bot_plays)
    if whereabouts(player):
        return _Prompt(words.away)
    return _Prompt(words.facing if view.pending else words.to_play)


def _choices(controls: Controls, words: PromptWords) -> list[str]:
    view, moves = controls.view, controls.moves
    if controls.sent:
        return words.playing if isinstance(controls.sent, Play) else words.waiting
    if any(isinstance(move, NameColour) for move in moves):
        return words.first_colour
    if view.pending:
        return words.answers(view.pending, bool(controls.playable), Challenge() in moves)
    if Pass() in moves:
        return words.drawn
    if not controls.playable:
        return words.nothing_fits
    return words.pick_or_draw if Draw() in moves else words.pick
