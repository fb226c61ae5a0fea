"""The replay of a game's finished hands, with every card face up."""

from functools import partial

from pear_uno.fsm.rules import Rules
from pear_uno.table.saves.saved_game import FinishedHand
from pear_uno.ui.model.playback import Replay, ReplayStep
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.draw.hand import OpenHand, draw_open_hands
from pear_uno.ui.screen.draw.piles import cloth_of, colour_tag, draw_piles, owed, to_draw
from pear_uno.ui.screen.draw.teams import mark
from pear_uno.ui.screen.pages.forms import read_sections
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    help_and_quit,
    is_compact,
    key_name,
    paint_bars,
    paint_felt,
    paint_meter,
)
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, joined, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, PEAR, TALK, TEXT, WARNING
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.advice import would_have
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.manual import Section, game_name, uno_rules
from pear_uno.ui.words.sentence import all_of

_MARK = "✦"  # On a move where `hard` would have played otherwise.


class ReplayPage(Page):
    def __init__(self, window: Window, hands: list[FinishedHand]) -> None:
        super().__init__(window)
        self._replay = Replay(hands)

    @property
    def presses_add_up(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        _draw_replay(grid, self._replay)

    def press(self, key: Press) -> None:
        replay, was_running = self._replay, self._replay.auto.running
        if key not in ("+", "=", "-"):
            replay.auto.stop()
        match key:
            case "a" if not was_running:
                replay.auto.start(
                    self.window.spawn, partial(replay.play_to_end, self.window.redraw)
                )
            case "+" | "=" | "-":
                replay.auto.change_speed(-1 if key == "-" else 1)
            case "right" | "→" | "down" | "enter" | " ":
                replay.go_to(replay.move + 1)
            case "left" | "←" | "up" | "backspace":
                replay.go_to(replay.move - 1)
            case "home" | "end":
                replay.go_to(0 if key == "home" else len(replay.moments))
            case ("move", int(number)):
                replay.go_to(number)
            case "m":
                replay.go_to_next_mark()
            case "n" | "page down":
                replay.turn_to(replay.hand + 1)
            case "p" | "page up":
                replay.turn_to(replay.hand - 1)
            case "?":
                sections = [_help(), *uno_rules(replay.moment.view.rules)]
                self.window.open(read_sections(self.window, _("Help"), sections))
            case "q" | "esc":
                self.close()


def _help() -> Section:
    ends = f"{key_name('home', True)}  {key_name('end', True)}"
    keys = {
        _("Arrows"): _("Go one move back or forward. A click on the bar goes anywhere."),
        ends: _("Go to the deal, or to the finish."),
        "a  +  -": _("Start or stop auto-play, and make it faster or slower."),
        "m": _("Go to the next marked move, where a hard bot would have played otherwise."),
        "n  p": _("Go to the next or the previous hand."),
    }
    return Section(_("Keys"), keys)


def _draw_replay(grid: Grid, replay: Replay) -> None:
    view, names = replay.moment.view, replay.record.setup.names
    hands_played = len(replay.hands)
    title = _("replay · {rules} · hand {number} of {count}").format(
        rules=game_name(view.rules.name), number=replay.hand + 1, count=hands_played
    )
    body = paint_bars(
        grid, title if grid.box.w > 56 else "", [*_tips(replay), *help_and_quit()], steady=True
    )
    small, grid.wild_colours = is_compact(grid), view.colours
    body = body.centred(body.w if small else min(body.w - 2, 170), 44)
    body, progress = body.split_rows(-1)
    _draw_progress(grid, progress, replay)

    if small or body.w < 76 or body.h < 20:
        stack = [Span(f" {owed(view)}", WARNING)] if view.pending else []
        top = [chip(view.top, grid.look), Span(" "), colour_tag(view, grid.look), *stack]
        grid.write(body, [*top, Span(f" {to_draw(view)}", MUTED)])
        usual = 2 if len(names) < body.h - 2 else 1
        needed = len(_told_in_full(grid, replay, body.w)) if replay.moment.advice else usual
        hands, story = body.split_rows(1)[1].split_rows(-min(max(needed, usual), body.h - 2))
    else:
        huge = body.w >= 160 and body.h >= 30
        side, hands = body.split_rows(1)[1].split_columns(82 if huge else 35)
        side = side.split_columns(-2)[0]
        needed = len(_told_in_full(grid, replay, side.w - 2))
        felt, story = side.split_rows(max(min(22 if huge else 13, side.h - needed), 9))
        paint_felt(grid, felt, cloth_of(view))
        draw_piles(grid, felt.inset(0, 1), view)
        story = story.inset(1).split_rows(1 if story.h > max(needed, 8) else 0)[1]
    grid.lines(story, _story(grid, story, replay))
    went_out = Span(_("no cards left"), GOLD)
    open_hands = [
        OpenHand(
            Span(f"▶ {name}", PEAR) if seat == view.turn else Span(f"  {name}", TEXT),
            replay.moment.hands[seat],
            [[Span(pgettext("on a seat", "OUT"), WARNING) if seat in view.out else went_out]],
        )
        for seat, name in enumerate(_with_pair_marks(grid, view.rules, names))
    ]
    step = replay.moment.step
    focus = step.seat if step and replay.moment.advice else view.turn or 0
    draw_open_hands(grid, hands, open_hands, focus)


def _tips(replay: Replay) -> list[Tip]:
    auto, tips = replay.auto, []
    if replay.move > 0:
        tips.append(Tip("←", pgettext("replay footer", "back"), 4))
        tips.append(Tip("home", pgettext("replay footer", "deal")))
    if replay.move < len(replay.moments) - 1:
        tips.append(Tip("end", pgettext("replay footer", "finish")))
        tips.append(Tip("→", pgettext("replay footer", "forward"), 4))
    if auto.running:
        if auto.speed < auto.speeds[-1]:
            tips.append(Tip("+", pgettext("footer", "faster")))
        if auto.speed > auto.speeds[0]:
            tips.append(Tip("-", pgettext("footer", "slower")))
        tips.append(Tip("a", pgettext("footer", "stop"), 4))
    else:
        tips.append(Tip("a", pgettext("footer", "auto-play"), 3))
    if {*replay.marked} - {replay.move}:
        tips.append(Tip("m", pgettext("replay footer", "next mark"), 3))
    if len(replay.hands) > 1:
        tips.append(Tip("n", pgettext("replay footer", "next hand"), 3))
    return tips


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
        wins = _("{name} wins {points}") if outcome.partner is None else _("{names} win {points}")
        wins = wins.format(name=who, names=who, points=outcome.points)
        parts.append([Span(wins, GOLD)])
    told = joined(parts, Span(" · ", MUTED))
    return [Span(f"{_MARK} ", TALK), *told] if moment.advice else told


def _draw_progress(grid: Grid, row: Box, replay: Replay) -> None:
    last, progress = len(replay.moments) - 1, _("move {number} of {count}")
    label, bar = row.split_columns(width(progress.format(number=last, count=last)) + 1)
    grid.write(label, Span(progress.format(number=replay.move, count=last), MUTED))
    paint_meter(grid, bar, replay.move / max(last, 1))
    for x in range(bar.w):
        grid.spot(Box(bar.x + x, bar.y, 1), ("move", round(x * last / (bar.w - 1))))
    for move in replay.marked:
        place = Box(bar.x + round(move * (bar.w - 1) / last), bar.y, 1)
        grid.write(place, Span(_MARK, TALK))
        grid.spot(place, ("move", move))
