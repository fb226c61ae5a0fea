"""A finished hand, with every card face up."""

from pear_uno.ui.model.game import Happened
from pear_uno.ui.model.replay import Moment, Replay
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.open_hands import OpenHand, draw_open_hands
from pear_uno.ui.screen.draw.piles import colour_tag, draw_piles
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import HELP, QUIT, Tip, is_compact, paint_bars, paint_meter
from pear_uno.ui.screen.paint.felt import paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, wrap
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, PEAR, TEXT, WARNING


def draw_replay(grid: Grid, replay: Replay) -> None:
    view, names = replay.moment.view, replay.record.setup.names
    tips = [Tip("←", "back", 4), Tip("→", "forward", 4), Tip("home", "deal"), Tip("end", "finish")]
    tips += [Tip("n", "next hand", 3)] * (len(replay.records) > 1)
    title = f"replay · {view.rules.name} · hand {replay.hand + 1} of {len(replay.records)}"
    body = paint_bars(grid, title, [*tips, HELP, QUIT])
    small = is_compact(grid)
    body = body.centred(body.w if small else min(body.w - 2, 170), 44)
    body, progress = body.split_rows(-1)
    _draw_progress(grid, progress, replay)

    if small or body.w < 76:
        stack = [Span(f" +{view.pending}", WARNING)] * bool(view.pending)
        top = [chip(view.top, grid.look), Span(" "), colour_tag(view, grid.look), *stack]
        grid.write(body, [*top, Span(f" {view.draw_pile} to draw", MUTED)])
        hands, story = body.split_rows(1)[1].split_rows(-2 if len(names) < body.h - 2 else -1)
    else:
        huge = body.w >= 160 and body.h >= 30
        side, hands = body.split_rows(1)[1].split_columns(82 if huge else 35)
        felt, story = side.split_columns(-2)[0].split_rows(22 if huge else 13)
        paint_felt(grid, felt)
        draw_piles(grid, felt.inset(0, 1), view)
        story = story.inset(1).split_rows(story.h > 8)[1]
    grid.lines(story, _story(grid, story, replay))
    open_hands = [
        OpenHand(
            Span(f"▶ {name}", PEAR) if seat == view.turn else Span(f"  {name}", TEXT),
            replay.moment.hands[seat],
            [Span("out", GOLD)],
        )
        for seat, name in enumerate(names)
    ]
    draw_open_hands(grid, hands, open_hands, view.turn or 0)


def _story(grid: Grid, box: Box, replay: Replay) -> list[Line]:
    """The latest move, beneath as many of those before it as fit."""
    lines: list[Line] = []
    for moment in reversed(replay.moments[: replay.move + 1]):
        told = wrap(_told(grid, replay.record.setup.names, moment), box.w, indent=1)
        if lines and len(lines) + len(told) > box.h:
            break
        lines[:0] = told
    return lines


def _told(grid: Grid, names: tuple[str, ...], moment: Moment) -> Line:
    parts = [words.tell(Happened(event, names, None), grid.look) for event in moment.events]
    if outcome := moment.view.outcome:
        parts.append([Span(f"{names[outcome.winner]} wins {outcome.points}", GOLD)])
    return [span for part in parts for span in (Span(" · ", MUTED), *part)][1:]


def _draw_progress(grid: Grid, row: Box, replay: Replay) -> None:
    last = len(replay.moments) - 1
    label, bar = row.split_columns(len(f"move {last} of {last} "))
    grid.write(label, Span(f"move {replay.move} of {last}", MUTED))
    paint_meter(grid, bar, replay.move / max(last, 1))
    for x in range(bar.w):
        grid.spot(Box(bar.x + x, bar.y, 1), ("move", round(x * last / (bar.w - 1))))
