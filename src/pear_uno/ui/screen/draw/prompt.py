"""The line above the hand, which says what the table is waiting for. It never mentions a call."""

from pear_uno.fsm.moves import Challenge, Draw, NameColour, Pass, Play
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.words import whereabouts
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.paint.spans import Span, line_width, shorten
from pear_uno.ui.screen.paint.tones import ALARM, BACKDROP, BRIGHT, DARK, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.words.cards import card_name


def draw_prompt(grid: Grid, row: Box, model: GameModel, controls: Controls, asks: str = "") -> None:
    """`asks` is the question of a picker that is open."""
    scene = controls.scene
    wait = None
    if scene.countdown is not None:
        wait = grid.seconds_until(model.scene_at + scene.countdown)
    tag, phrasings, key = _prompt(controls, wait)
    if model.status and model.status.stage == "reconnecting":
        tag, phrasings, key = None, ["Out of touch with the host…"], None
    elif asks:
        phrasings = [asks]
    tags = [Span(" UNO! ", DARK, GOLD), Span(" ")] if controls.armed else []
    tags += [tag, Span(" ")] if tag else []
    lines = [[*tags, Span(words, TEXT if tag else MUTED)] for words in phrasings]
    line = next((line for line in lines if line_width(line) <= row.w), lines[-1])
    grid.fill(row, BACKDROP)
    taken = grid.write(row.in_line_with(grid.table_top, line_width(line)), line)
    if key:
        grid.spot(taken, key)


def _prompt(controls: Controls, wait: int | None) -> tuple[Span | None, list[str], Key | None]:
    """A tag, words from the fullest to the shortest, and what a click on them does."""
    view, players = controls.view, controls.scene.players
    if view.turn is None:
        return None, [""], None
    if controls.scene.paused:
        return Span(" PAUSED ", DARK, GOLD), ["Nobody moves for now", ""], None
    name = shorten(players[view.turn].name, 20)
    if controls.seat is not None and players[controls.seat].covered:
        back = [
            "A bot is playing for you: press b to take your seat back",
            "b takes your seat back",
        ]
        return Span(" BOT ", DARK, GOLD), back, "b"
    if controls.awaited is not None:
        return None, [""], None
    if controls.lingering:
        hide = ["Press Enter to hide your cards and pass the keyboard", "Enter hides your cards"]
        return Span(" TURN OVER ", DARK, GOLD), hide, "enter"
    if controls.my_turn:
        whose = f"{shorten(name, 12)}'s turn" if controls.shared else "YOUR TURN"
        whose += "" if wait is None else f" {wait} s"
        tag = Span(f" {whose} ", BRIGHT, ALARM) if view.pending else Span(f" {whose} ", DARK, PEAR)
        return tag, _choices(controls), None
    if controls.playable:
        jump = [f"Enter plays your {card_name(view.top)}", "Enter plays it"]
        return Span(" JUMP IN ", DARK, GOLD), jump, None
    absent = whereabouts(players[view.turn])
    if wait is not None:
        who = f"{name} is away" if absent == "away" else f"{name} to play"
        return None, [f"{who}: a bot plays in {wait} s", f"A bot plays in {wait} s"], None
    if players[view.turn].covered:
        return None, [f"A bot is playing for {name}"], None
    facing = f", facing +{view.pending}" if view.pending else ""
    return None, [f"{name} is away" if absent else f"{name} to play{facing}…"], None


def _choices(controls: Controls) -> list[str]:
    view, moves = controls.view, controls.moves
    if isinstance(controls.sent, Play):
        return [f"Playing {card_name(controls.sent.card)}…"]
    if controls.sent:
        return ["One moment…"]
    if any(isinstance(move, NameColour) for move in moves):
        return ["Press Enter to name the first colour", "Enter names a colour"]
    if view.pending:
        ways = [("Enter adds to the stack", "Enter adds")] * bool(controls.playable)
        ways += [(f"d takes {view.pending} cards", f"d takes {view.pending}")]
        ways += [("x challenges the +4", "x challenges")] * (Challenge() in moves)
        return [" · ".join(phrases) for phrases in zip(*ways, strict=True)]
    if Pass() in moves:
        drawn = card_name(min(controls.playable, default=view.top))
        return [f"You drew {drawn}: Enter plays it, k keeps it", "Enter plays it, k keeps it"]
    if not controls.playable:
        return ["Nothing fits: press d to draw", "d draws a card"]
    draw = " · d draws" * (Draw() in moves)
    return [f"Pick a card: arrows, then Enter{draw}", "Enter plays a card"]
