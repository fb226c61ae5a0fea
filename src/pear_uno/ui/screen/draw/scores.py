"""The end of a hand: who won, what everyone was left with, and whether the deal was honest."""

from pear_uno.fsm.cards import points
from pear_uno.fsm.hand import Outcome
from pear_uno.table.state import TableState
from pear_uno.table.updates import Said, Scene
from pear_uno.text import counted
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.open_hands import OpenHand, draw_open_hands, row_height
from pear_uno.ui.screen.draw.room import draw_bars
from pear_uno.ui.screen.paint import lettering
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, paint_button
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, line_width, shorten, wrap
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.words.reasons import explain

_HEADER = "worth   total"


def draw_scores(grid: Grid, model: GameModel, focus: int) -> None:
    scene = model.scene
    outcome = scene.views[0].outcome if scene else None
    assert scene and outcome
    state, small = scene.state, is_compact(grid)
    again = "new match" if state.champion else "next hand" if state.options.target else ""
    again = again or "rematch"
    tips = [Tip("enter", again, 5)] * scene.in_charge + [Tip("s", "score sheet")]
    tips += [Tip("l", "lobby")] * bool(model.room and scene.in_charge)
    body = draw_bars(grid, model, tips)
    body = body.centred(min(body.w - 4 * (not small), 110), body.h)

    verdict = _verdict(model) if model.room else []
    in_header = not small and line_width(verdict) <= body.w - len(_HEADER) - 2
    told = [verdict] * bool(verdict and not in_header) + _notes(scene)
    notes = [part for line in told for part in wrap(line, body.w)]
    notes = notes[: max(body.h - 1 - min(len(scene.players), 4), 1)]
    said = [news for news in model.feed[-3:] if isinstance(news, Said)]
    fixed = 1 + len(notes) + (bool(said) if small else 3)
    players = len(scene.players)
    big = not small and body.h - fixed - lettering.HEIGHT >= players * min(
        row_height(players, body.h - fixed), 3
    )
    room = body.h - fixed - lettering.HEIGHT * big
    rows = min(players * row_height(players, room), room)
    airy = room - rows >= 2
    body = body.centred(body.w, body.h - room + rows + 2 * airy + (small and room > rows))

    body = body.split_rows(not small)[1]
    if big:
        banner, body = body.split_rows(lettering.HEIGHT)
        for shout in _shouts(model, scene, outcome):
            if lettering.paint_lettering(grid, banner, [(shout, GOLD)]):
                break
    grid.write(body, _headline(model, scene, outcome, small), "centre")
    body = body.split_rows(1 + airy)[1]
    if not small:
        grid.write(body, verdict if in_header else [])
        grid.write(body, Span(_HEADER, MUTED), "right")
        body = body.split_rows(1)[1]
    hands, body = body.split_rows(rows)
    draw_open_hands(grid, hands, _hands(grid, scene, outcome, small), focus)
    body = grid.lines(body.split_rows(airy)[1], notes, "centre")
    foot = body.split_rows(-1)[1]
    if model.shuffling:
        grid.write(foot, Span("Shuffling…", PEAR), "centre")
    elif said:
        grid.write(foot, words.tell(said[-1], grid.look), "centre")
    elif not scene.in_charge:
        grid.write(foot, Span("Waiting for the host to deal again", MUTED), "centre")
    elif not small:
        paint_button(grid, foot, f"Enter: {again}", "enter")


def sheet_lines(state: TableState) -> list[Line]:
    """Totals first, since they matter most, then each hand from the latest."""
    target = state.options.target
    lines: list[Line] = [[Span(f"First to {target}" if target else "Totals", GOLD)]]
    for player in sorted(state.players, key=lambda player: -player.score):
        lines.append([Span(f"{player.score:>6}  ", BRIGHT), Span(shorten(player.name, 26))])
    if state.sheet:
        lines += [[], [Span("Hands", GOLD)]]
    for row in reversed(state.sheet):
        won = Span(f"hand {row.hand}, ", MUTED)
        lines.append([Span(f"{row.points:>+6}  ", PEAR), won, Span(row.winner)])
    return lines


def _shouts(model: GameModel, scene: Scene, outcome: Outcome) -> list[str]:
    """From the best to the one that surely fits."""
    name = scene.players[outcome.winner].name
    if outcome.winner == model.you:
        return ["You win!", "Won!"]
    lettered = name.isascii() and name.replace(" ", "").isalnum()
    return [*[f"{name} wins", name] * lettered, "Winner!", "Won!"]


def _headline(model: GameModel, scene: Scene, outcome: Outcome, small: bool) -> Line:
    name = shorten(scene.players[outcome.winner].name, 12 if small else 20)
    wins = "You win" if outcome.winner == model.you else f"{name} wins"
    what = "the match!" if scene.state.champion else "the hand"
    score = f"  +{outcome.points}" if small else f" and {counted(outcome.points, 'point')}"
    if scene.state.champion:
        score = ""
    return [Span(f"★ {wins} {what}", GOLD), Span(score, GOLD), Span(" ★" * (not small), GOLD)]


def _hands(grid: Grid, scene: Scene, outcome: Outcome, small: bool) -> list[OpenHand]:
    hands = []
    for seat, (player, cards) in enumerate(zip(scene.players, outcome.leftovers, strict=True)):
        won = seat == outcome.winner
        worth = f"+{outcome.points}" if won else str(points(cards))
        total = Span(f"{player.score:>{5 if small else 8}}", BRIGHT)
        out = [Span("out with " if small else "went out with ", MUTED)]
        hands.append(
            OpenHand(
                Span(player.name, GOLD if won else TEXT),
                cards,
                [*out, chip(scene.views[0].top, grid.look)],
                [Span(worth, GOLD if won else MUTED), total],
            )
        )
    return hands


def _notes(scene: Scene) -> list[Line]:
    notes: list[Line] = []
    outcome = scene.views[0].outcome
    if outcome and outcome.blocked:
        notes.append([Span("Nobody could move, so the fewest points won", MUTED)])
    if abandoned := scene.state.abandoned:
        notes.append([Span(f"{counted(abandoned, 'deal')} abandoned so far", WARNING)])
    covered = zip(scene.state.names, scene.covered_moves, strict=False)
    if moves := ", ".join(f"{count} for {name}" for name, count in covered if count):
        notes.append([Span(f"Moves made by a bot: {moves}", WARNING)])
    return notes


def _verdict(model: GameModel) -> Line:
    result = model.result
    if result is None or result.audit is None:
        return [Span("Checking the deal…", MUTED)]
    why = f": {explain(result.reason or '')}" if result.reason else ""
    match result.audit:
        case "verified":
            return [Span("✓ Deal verified", PEAR)]
        case "unaudited":
            return [Span(f"Deal unaudited{why}", MUTED)]
        case "failed":
            return [
                Span(" ✗ AUDIT FAILED ", BRIGHT, ALARM),
                Span(f" {explain(result.reason or '')}", WARNING),
            ]
