"""War: the cards turned in the latest round, who holds how many, and how the lead moved."""

import math
from collections.abc import Hashable
from functools import partial

from pear_uno.fsm.war import PACK, PlayingCard
from pear_uno.ui.model.playback import WarGame, new_war
from pear_uno.ui.model.start import WarPlan
from pear_uno.ui.screen.pages.forms import Question, read_sections
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import (
    HUGE,
    LABEL_WIDTH,
    LARGE,
    SMALL,
    Size,
    paint_back,
    paint_shadow,
)
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    help_and_quit,
    is_compact,
    key_name,
    paint_bars,
    paint_felt,
)
from pear_uno.ui.screen.paint.figures import paint_figure, paint_lettering
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, first_that_fits, shorten, styled, tag
from pear_uno.ui.screen.paint.tones import (
    ALARM,
    BRIGHT,
    CHALK,
    CRIMSON,
    DARK,
    FAINT,
    GOLD,
    IVORY,
    MUTED,
    PEAR,
    TALK,
    TEXT,
    WARNING,
)
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.manual import Section, war_rules

_SIDES = (PEAR, TALK)
_PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_HALF = len(PACK) // 2


class WarPage(Page):
    def __init__(self, window: Window, plan: WarPlan) -> None:
        super().__init__(window)
        self._seed = plan.seed
        self._game = new_war(plan.names, self._seed)

    @property
    def situation(self) -> Hashable:
        return self._game.over

    @property
    def presses_add_up(self) -> bool:
        return True

    def decides(self, key: str) -> bool:
        return key == "r" or super().decides(key)

    def draw(self, grid: Grid) -> None:
        _draw_war(grid, self._game)

    def press(self, key: Press) -> None:
        game, window = self._game, self.window
        was_running = game.auto.running
        if key not in ("+", "=", "up", "-", "down"):
            game.auto.stop()
        match key:
            case "enter" | " " | "right":
                game.step()
            case "a" | "p" if not (was_running or game.over):
                game.auto.start(window.spawn, partial(game.play_to_end, window.redraw))
            case "+" | "=" | "up":
                game.auto.change_speed(1)
            case "-" | "down":
                game.auto.change_speed(-1)
            case "e" | "end":
                game.skip_to_end()
            case "r" if game.over:
                self._seed = None if self._seed is None else self._seed + 1
                self._game = new_war(game.names, self._seed)
            case "?":
                window.open(read_sections(window, _("Help"), [_help(), war_rules()]))
            case "q" | "esc" if game.over:
                window.end_game()
            case "q" | "esc":
                asked = _("Quit this game?"), _("War is not saved.")
                window.open(
                    Question(window, lambda: asked, _("Quit"), _("Keep playing"), window.end_game)
                )


def _help() -> Section:
    keys = {
        key_name("enter", True): _("Turn the next cards."),
        "a": _("Start or stop auto-play."),
        "+  -": _("Change its speed."),
        "e": _("Skip to the end."),
    }
    return Section(_("Keys"), keys)


def _draw_war(grid: Grid, game: WarGame) -> None:
    latest, small = game.latest, is_compact(grid)
    pace = [Span(_pace(game.auto.speed), MUTED)] if game.auto.running else []
    body = paint_bars(grid, _("War"), [*_tips(game), *help_and_quit()], pace)
    body = body.centred(body.w if small else min(body.w - 4, 150), 44)
    score, body = body.split_rows(2 if small else 3)
    _draw_holdings(grid, score.split_rows(-2)[1], game)
    body, verdict = body.split_rows(-1)
    grid.write(verdict, _verdict(game, verdict.w), "centre")
    grid.spot(body, "enter")
    size = SMALL if small else HUGE if body.h >= 32 and body.w >= 120 else LARGE
    if game.over and small:
        _draw_lead(grid, body, game)
        return
    table, below = body.split_rows(size.h + (0 if small else 4 if body.h >= 17 else 2))
    if not small:
        paint_felt(grid, table)
    _draw_flips(grid, table, size, game)
    if latest and len(latest.flips) > 1 and not game.over:
        if below.h >= 16:
            below, chart = below.split_rows(8)
            _draw_lead(grid, chart, game)
        if not paint_lettering(
            grid, below.split_rows(10)[0], [(pgettext("big letters", "War!"), WARNING)]
        ):
            grid.fill(band := below.centred(21, 3), ALARM)
            grid.write(
                band.centred(band.w, 1), Span(pgettext("big letters", "War!"), BRIGHT), "centre"
            )
    elif latest:
        kept = 8 if below.h >= 16 and not game.over else int(below.h > 7)  # For the next "War!".
        _draw_lead(grid, below.split_rows(kept)[1], game)


def _pace(speed: float) -> str:
    return ngettext(
        "auto-play: {speed} round a second",
        "auto-play: {speed} rounds a second",
        1 if speed == 1 else 2,
    ).format(speed=f"{speed:g}")


def _tips(game: WarGame) -> list[Tip]:
    if game.over:
        return [Tip("r", pgettext("footer", "play again"), 4)]
    flip, end = Tip("enter", pgettext("footer", "flip"), 5), Tip("e", pgettext("footer", "end"), 4)
    if not game.auto.running:
        return [flip, Tip("a", pgettext("footer", "auto-play"), 4), end]
    speed = [Tip("-", pgettext("footer", "slower"), 0), Tip("+", pgettext("footer", "faster"))]
    return [flip, Tip("a", pgettext("footer", "stop"), 4), *speed, end]


def _draw_holdings(grid: Grid, box: Box, game: WarGame) -> None:
    held = game.latest.cards if game.latest else (_HALF, _HALF)
    one, two = (shorten(name, box.w // 2 - 5) for name in game.names)
    grid.write(box, [Span(f"{held[0]:<3}", BRIGHT), Span(one, _SIDES[0])])
    grid.write(box, [Span(two, _SIDES[1]), Span(f"{held[1]:>3}", BRIGHT)], "right")
    first = round(box.w * held[0] / sum(held)) if sum(held) else box.w // 2
    theirs = "█" if grid.look.colours > 1 and grid.look.unicode else "░"
    grid.write(
        box.row(1), [Span("█" * first, _SIDES[0]), Span(theirs * (box.w - first), _SIDES[1])]
    )


def _draw_flips(grid: Grid, table: Box, size: Size, game: WarGame) -> None:
    """Each player's cards lie between their deck and the middle, the deciding one on top."""
    middle, latest = table.centred(4, size.h), game.latest
    grid.write(middle.centred(4, 1), Span(_("vs"), CHALK), "centre")
    margin = 0 if size is SMALL else size.w // 2 + 1
    for side, inner in enumerate((middle.x - size.w, middle.right)):
        deck = table.right - margin - size.w if side else table.x + margin
        if not latest or latest.cards[side]:
            paint_back(grid, size.at(deck, middle.y), _SIDES[side])
        if not latest:
            grid.frame(size.at(inner, middle.y), CHALK)
        turned = [pair[side] for pair in latest.flips] if latest else []
        reach, gaps = abs(deck - inner), max(len(turned) - 1, 1)
        # They cover the deck only when their corners could not otherwise be read.
        step = min((reach - size.w - 1) // gaps, size.w + 1)
        step = max(step, min(reach // gaps, LABEL_WIDTH), 1)
        start = inner if side else inner - step * (len(turned) - 1)
        for place, card in enumerate(turned):
            _paint_card(grid, size.at(start + step * place, middle.y), card)
            if place and step <= size.w:
                paint_shadow(grid, size.at(start + step * place, middle.y))
        if latest and latest.winner == game.names[side] and size is not SMALL:
            below = Box(start + step * (len(turned) - 1), middle.bottom, size.w)
            wins = pgettext("under the higher card", "wins")
            grid.write(below, tag(wins, DARK, _SIDES[side]), "centre")


def _paint_card(grid: Grid, box: Box, card: PlayingCard) -> None:
    ink = CRIMSON if card.suit in "DH" else DARK
    index = Span(card.rank + (_PIPS[card.suit] if grid.look.unicode else card.suit), ink)
    grid.fill(box, IVORY)
    grid.frame(box, ink)
    inside = box.inset(1, 1)
    grid.write(inside, index)
    if box.h >= LARGE.h:
        grid.write(inside.row(-1), index, "right")
        if grid.look.unicode:
            paint_figure(grid, inside.inset(0, 1), (card.rank,), ink)
        else:
            grid.write(inside.centred(inside.w, 1), Span(card.rank, ink), "centre")


def _verdict(game: WarGame, room: int) -> TextLine:
    if not (latest := game.latest):
        begin = [_("Press Enter to turn the first cards"), _("Enter turns the first cards")]
        return [Span(first_that_fits(begin, room))]
    name, rounds = shorten(latest.winner or "", 14), latest.number
    if latest.last:
        if name:
            text = ngettext("{name} wins in {count} round", "{name} wins in {count} rounds", rounds)
        else:
            text = ngettext("A draw in {count} round", "A draw in {count} rounds", rounds)
        return [Span("★ " + text.format(name=name, count=rounds), GOLD)]
    winner = Span(name, _SIDES[latest.winner == game.names[1]])
    return styled(
        _("Round {number}: {name} takes {count}"),
        TEXT,
        number=latest.number,
        name=winner,
        count=2 * len(latest.flips),
    )


def _draw_lead(grid: Grid, box: Box, game: WarGame) -> None:
    """Above the line the first player is ahead, and below it the second."""
    if box.h < 4:
        return
    half = box.h // 2
    names, plot = box.split_columns(min(max(box.w // 6, 8), 12))
    one, two = (shorten(name, names.w - 1) for name in game.names)
    grid.write(names, Span(one, _SIDES[0]))
    grid.write(names.row(2 * half - 1), Span(two, _SIDES[1]))
    grid.write(names.row(half), Span(pgettext("chart", "lead"), MUTED))
    grid.text(plot.x, plot.y + half, "‾" * plot.w, FAINT)
    rounds = game.shown
    columns = plot.w if game.over else min(plot.w, len(rounds))
    picked = (rounds[((x + 1) * len(rounds) - 1) // columns] for x in range(columns))
    leads = [shown.cards[0] - shown.cards[1] for shown in picked]
    most = max(len(PACK) // 4, *map(abs, leads))
    for x, lead in enumerate(leads, plot.x):
        whole, part = divmod(math.ceil(abs(lead) / most * 2 * half), 2)
        for depth, cell in enumerate("█" * whole + ("▄" if lead > 0 else "▀") * part):
            y = half - 1 - depth if lead > 0 else half + depth
            grid.text(x, plot.y + y, cell, _SIDES[lead < 0])
    for y in range(2 * half):
        grid.text(plot.x - 1, plot.y + y, "│", FAINT)
