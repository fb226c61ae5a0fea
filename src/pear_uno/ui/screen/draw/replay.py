"""A finished hand, with every card face up."""

from pear_uno.fsm.rules import Rules
from pear_uno.ui.model.replay import SPEEDS, Replay, ReplayStep
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.draw.open_hands import OpenHand, draw_open_hands
from pear_uno.ui.screen.draw.piles import colour_tag, draw_piles
from pear_uno.ui.screen.draw.teams import mark
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    help_and_quit,
    is_compact,
    paint_bars,
    paint_felt,
    paint_meter,
)
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, PEAR, TALK, TEXT, WARNING
from pear_uno.ui.words.advice import would_have
from pear_uno.ui.words.lists import all_of
from pear_uno.ui.words.screen.replay import ReplayWords
from pear_uno.ui.words.screen.table import PileWords

_MARK = "✦"  # On a move where `hard` would have played otherwise.


def draw_replay(grid: Grid, replay: Replay) -> None:
    view, names = replay.moment.view, replay.record.setup.names
    words, hands_played = ReplayWords(), len(replay.hands)
    begun, unfinished = replay.move > 0, replay.move < len(replay.moments) - 1
    offered = {
        Tip("←", words.back, 4): begun,
        Tip("home", words.deal): begun,
        Tip("end", words.finish): unfinished,
        Tip("→", words.forward, 4): unfinished,
        Tip("+", words.faster): replay.auto.running and replay.auto.speed < SPEEDS[-1],
        Tip("-", words.slower): replay.auto.running and replay.auto.speed > SPEEDS[0],
        Tip(
            "a", words.stop if replay.auto.running else words.auto, 4 if replay.auto.running else 3
        ): True,
        Tip("m", words.next_mark, 3): bool({*replay.marked} - {replay.move}),
        Tip("n", words.next_hand, 3): hands_played > 1,
    }
    tips = [tip for tip, works in offered.items() if works]
    title = words.title.format(rules=view.rules.name, number=replay.hand + 1, count=hands_played)
    body = paint_bars(
        grid, title if grid.box.w > 56 else "", [*tips, *help_and_quit()], steady=True
    )
    small = is_compact(grid)
    body = body.centred(body.w if small else min(body.w - 2, 170), 44)
    body, progress = body.split_rows(-1)
    _draw_progress(grid, progress, replay)

    if small or body.w < 76 or body.h < 20:
        stack = [Span(f" +{view.pending}", WARNING)] * bool(view.pending)
        top = [chip(view.top, grid.look), Span(" "), colour_tag(view, grid.look), *stack]
        grid.write(body, [*top, Span(f" {PileWords().to_draw(view.draw_pile)}", MUTED)])
        usual = 2 if len(names) < body.h - 2 else 1
        needed = len(_told_in_full(grid, replay, body.w)) if replay.moment.advice else usual
        hands, story = body.split_rows(1)[1].split_rows(-min(max(needed, usual), body.h - 2))
    else:
        huge = body.w >= 160 and body.h >= 30
        side, hands = body.split_rows(1)[1].split_columns(82 if huge else 35)
        side = side.split_columns(-2)[0]
        needed = len(_told_in_full(grid, replay, side.w - 2))
        felt, story = side.split_rows(max(min(22 if huge else 13, side.h - needed), 9))
        paint_felt(grid, felt)
        draw_piles(grid, felt.inset(0, 1), view)
        story = story.inset(1).split_rows(story.h > max(needed, 8))[1]
    grid.lines(story, _story(grid, story, replay))
    open_hands = [
        OpenHand(
            Span(f"▶ {name}", PEAR) if seat == view.turn else Span(f"  {name}", TEXT),
            replay.moment.hands[seat],
            [[Span(words.out, GOLD)]],
        )
        for seat, name in enumerate(_with_pair_marks(grid, view.rules, names))
    ]
    step = replay.moment.step
    focus = step.seat if step and replay.moment.advice else view.turn or 0
    draw_open_hands(grid, hands, open_hands, focus)


def _with_pair_marks(grid: Grid, rules: Rules, names: tuple[str, ...]) -> list[str]:
    if not rules.teams:
        return list(names)
    pairs = (min(rules.side_of(seat, len(names))) for seat in range(len(names)))
    return [mark(pair, grid.look) + name for pair, name in zip(pairs, names, strict=True)]


def _story(grid: Grid, box: Box, replay: Replay) -> list[TextLine]:
    """The latest move, beneath as many of those before it as fit."""
    lines = _told_in_full(grid, replay, box.w)
    for moment in reversed(replay.moments[: replay.move]):
        told = wrap(_told(grid, replay.record.setup.names, moment), box.w, indent=1)
        if len(lines) + len(told) > box.h:
            break
        lines[:0] = told
    return lines


def _told_in_full(grid: Grid, replay: Replay, w: int) -> list[TextLine]:
    """The latest move, and any advice about it."""
    moment, names = replay.moment, replay.record.setup.names
    lines = [*wrap(_told(grid, names, moment), w, indent=1)]
    if moment.advice and moment.step:
        short = [shorten(name, 12) for name in names]
        lines += wrap([Span(would_have(moment.advice, moment.step.seat, short), TALK)], w)
    return lines


def _told(grid: Grid, names: tuple[str, ...], moment: ReplayStep) -> TextLine:
    parts = [tell(news, grid.look) for news in moment.news]
    if outcome := moment.view.outcome:
        who = all_of(names[seat] for seat in outcome.winners)
        wins = ReplayWords().wins if outcome.partner is None else ReplayWords().pair_wins
        wins = wins.format(name=who, names=who, points=outcome.points)
        parts.append([Span(wins, GOLD)])
    told = [span for part in parts for span in (Span(" · ", MUTED), *part)][1:]
    return [Span(f"{_MARK} ", TALK), *told] if moment.advice else told


def _draw_progress(grid: Grid, row: Box, replay: Replay) -> None:
    last, progress = len(replay.moments) - 1, ReplayWords().progress
    label, bar = row.split_columns(width(progress.format(number=last, count=last)) + 1)
    grid.write(label, Span(progress.format(number=replay.move, count=last), MUTED))
    paint_meter(grid, bar, replay.move / max(last, 1))
    for x in range(bar.w):
        grid.spot(Box(bar.x + x, bar.y, 1), ("move", round(x * last / (bar.w - 1))))
    for move in replay.marked:
        place = Box(bar.x + round(move * (bar.w - 1) / last), bar.y, 1)
        grid.write(place, Span(_MARK, TALK))
        grid.spot(place, ("move", move))
