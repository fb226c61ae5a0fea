"""The end of a hand: who won, what everyone was left with, and whether the deal was honest."""

from pear_uno.fsm.cards import points
from pear_uno.fsm.hand import Outcome
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import talk
from pear_uno.ui.screen.draw.bars import draw_bars
from pear_uno.ui.screen.draw.open_hands import OpenHand, draw_open_hands, row_height
from pear_uno.ui.screen.draw.podium import TALLEST, draw_confetti, draw_match_result
from pear_uno.ui.screen.draw.ready import draw_readiness, ready_mark
from pear_uno.ui.screen.draw.teams import marked_name
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import Tip, is_compact
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT, paint_lettering
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    line_width,
    shorten,
    styled,
    width,
    wrap,
)
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.words.lessons import GuideWords
from pear_uno.ui.words.lists import all_of
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.screen.keys import RoomKeyWords, key_name
from pear_uno.ui.words.screen.room import LobbyWords
from pear_uno.ui.words.screen.scores import ScoreWords
from pear_uno.ui.words.teams import TeamWords

_TOTAL_WIDTH = 8
_PODIUM_ROWS = 10


def draw_scores(grid: Grid, model: GameModel, focus: int, last_hand: bool) -> None:
    """A won match gets a podium in place of the cards, unless `last_hand` asks for them."""
    scene = model.scene
    outcome = scene.views[0].outcome if scene else None
    assert scene and outcome
    state, small, words = scene.state, is_compact(grid), ScoreWords()
    again = words.next_hand if state.options.target else words.rematch
    again = words.new_match if state.champion else again
    again = GuideWords().finish if model.guided else again
    podium = bool(state.champion) and not last_hand
    header = "" if podium else words.worth + words.total.rjust(_TOTAL_WIDTH)
    tips = [Tip("enter", again, 5)] * scene.in_charge + [Tip("s", words.sheet_key)]
    tips += [Tip("h", words.hand_key if podium else words.podium_key, 2)] * bool(state.champion)
    tips += [Tip("l", RoomKeyWords().lobby)] * bool(model.room and scene.in_charge)
    body = draw_bars(grid, model, tips)
    if podium:
        draw_confetti(grid, body, model.scored_at)
    body = body.centred(min(body.w - 4 * (not small), 110), body.h)

    verdict = _verdict(model) if model.room else []
    in_header = not small and line_width(verdict) <= body.w - width(header) - 2
    told = [verdict] * bool(verdict and not in_header) + _notes(scene)
    told += [[Span(GuideWords().finished, PEAR)]] * model.guided
    notes = [part for line in told for part in wrap(line, body.w)]
    notes = notes[: max(body.h - 1 - min(len(scene.players), 4), 1)]
    said, page = talk.remarks(grid, model), body
    fixed = 1 + len(notes) + (bool(said) if small else 3)
    players = len(scene.players)
    needed = _PODIUM_ROWS if podium else players * min(row_height(players, body.h - fixed), 3)
    big = not small and body.h - fixed - LETTER_HEIGHT >= needed
    room = body.h - fixed - LETTER_HEIGHT * big
    rows = min(TALLEST if podium else players * row_height(players, room), room)
    airy = room - rows >= 2
    body = body.centred(body.w, body.h - room + rows + 2 * airy + (small and room > rows))

    body = body.split_rows(not small)[1]
    if big:
        banner, body = body.split_rows(LETTER_HEIGHT)
        for shout in _shouts(model, scene, outcome):
            if paint_lettering(grid, banner, [(shout, GOLD)]):
                break
    grid.write(body, _headline(model, scene, outcome, body.w), "centre")
    body = body.split_rows(1 + airy)[1]
    if not small:
        grid.write(body, verdict if in_header else [])
        grid.write(body, Span(header, MUTED), "right")
        body = body.split_rows(1)[1]
    hands, body = body.split_rows(rows)
    if podium:
        draw_match_result(grid, hands, state, model.scored_at)
    else:
        free = draw_open_hands(grid, hands, _hands(grid, scene, outcome, small), focus)
        said = talk.draw_bubbles_beside(grid, model, free)
    if big and said:
        talk.draw_banner_talk(grid, banner, said)
    body = grid.lines(body.split_rows(airy)[1], notes, "centre")
    foot = body.split_rows(-1)[1]
    if model.shuffling:
        grid.write(foot, Span(LobbyWords().shuffling, PEAR), "centre")
    elif said and not big:
        talk.draw_foot_talk(grid, page.split_rows(foot.bottom - page.y)[0], said)
    elif not scene.mine:
        grid.write(foot, Span(words.waiting, MUTED), "centre")
    elif foot.h and (model.room or not small):
        draw_readiness(grid, foot, scene, f"{key_name('enter', True)}: {again}")


def _shouts(model: GameModel, scene: Scene, outcome: Outcome) -> list[str]:
    """From the best to the one that surely fits."""
    words, name = ScoreWords(), scene.players[outcome.winner].name
    if model.you in outcome.winners:
        return words.you_shout
    lettered = outcome.partner is None and name.isascii() and name.replace(" ", "").isalnum()
    named = [shout.format(name=name) for shout in words.name_shout * lettered]
    return named + (words.any_shout if model.you is None else words.loser_shout)


def _headline(model: GameModel, scene: Scene, outcome: Outcome, room: int) -> Span:
    others = [scene.players[seat].name for seat in outcome.winners if seat != model.you]
    names = [shorten(name, (8 if others[1:] else 12) if room < 58 else 20) for name in others]
    won = outcome.points, bool(scene.state.champion)
    if outcome.partner is None:
        wordings = ScoreWords().headline(names[0] if names else None, *won)
    elif model.you in outcome.winners:
        wordings = TeamWords().your_pair_won(names[0], *won)
    else:
        wordings = TeamWords().pair_won(all_of(names), *won)
    starred = [f"★ {wordings[0]} ★", f"★ {wordings[-1]}"]
    return Span(first_that_fits(starred, room), GOLD)


def _hands(grid: Grid, scene: Scene, outcome: Outcome, small: bool) -> list[OpenHand]:
    last = chip(scene.views[0].top, grid.look)
    went_out = [styled(wording, MUTED, card=last) for wording in ScoreWords().went_out]
    hands = []
    for seat, (player, cards) in enumerate(zip(scene.players, outcome.leftovers, strict=True)):
        won = seat in outcome.winners
        worth = f"+{outcome.points}" if won else str(points(cards))
        total = Span(f"{player.score:>{5 if small else _TOTAL_WIDTH}}", BRIGHT)
        hands.append(
            OpenHand(
                Span(
                    ready_mark(scene, seat) + marked_name(scene.state, seat, grid.look),
                    GOLD if won else TEXT,
                ),
                cards,
                went_out,
                [Span(worth, GOLD if won else MUTED), total],
            )
        )
    return hands


def _notes(scene: Scene) -> list[TextLine]:
    words, outcome = ScoreWords(), scene.views[0].outcome
    notes: list[TextLine] = []
    if outcome and outcome.blocked:
        notes.append([Span(words.blocked, MUTED)])
    if abandoned := scene.state.abandoned:
        notes.append([Span(words.abandoned(abandoned), WARNING)])
    covered = zip(scene.state.names, scene.covered_moves, strict=False)
    if moves := [(name, count) for name, count in covered if count]:
        notes.append([Span(words.covered(moves), WARNING)])
    return notes


def _verdict(model: GameModel) -> TextLine:
    result, words = model.result, ScoreWords()
    if result is None or result.audit is None:
        return [Span(words.checking, MUTED)]
    why = explain(result.reason) if result.reason else ""
    match result.audit:
        case "verified":
            return [Span(f"✓ {words.verified}", PEAR)]
        case "unaudited":
            text = words.unaudited_because.format(reason=why) if why else words.unaudited
            return [Span(text, MUTED)]
        case "failed":
            return [Span(f" ✗ {words.failed} ", BRIGHT, ALARM), Span(f" {why}", WARNING)]
