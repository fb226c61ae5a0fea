"""Choosing the game, its house rules and the bots, wherever that is done."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, House, Rules, RulesName, Switch, make_rules
from pear_uno.table.commands import SetTimer
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Scene
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.paint.cards import draw_sample_cards
from pear_uno.ui.screen.paint.chrome import paint_bars, paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits
from pear_uno.ui.screen.paint.tones import BACKDROP, GOLD, MUTED
from pear_uno.ui.screen.widgets import Row, RowList, choice, on_or_off, switch
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.settings import PaceName
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lobby import level_name
from pear_uno.ui.words.manual import (
    game_name,
    house_rule_name,
    house_rule_text,
    rules_in_brief,
    what_changes,
)
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop

# Takes some of `rules`, `house`, `target`, `level` and `pace`, named as the settings name them.
ChangeOptions: TypeAlias = Callable[..., None]

_TARGETS = (None, 100, 200, 300, 500, 1000)
_MOST_CARDS = 15  # In the dialog. `--cards` takes more.
_TIMERS = (None, 10, 15, 30, 60, 120)
_VALUE_WIDTH = 14  # What the smallest screen has for a row's value.


class GamePicker(Form):
    """The games with a line about each, and the cards of the one that has the focus."""

    def __init__(
        self, window: Window, offered: RulesName, pick: Callable[[RulesName], None]
    ) -> None:
        super().__init__(window, self._content, rows=RowList(BACKDROP))
        self._pick, self._is_wide = pick, False
        self.move_to(RULES_NAMES.index(offered))

    def draw(self, grid: Grid) -> None:
        body = paint_bars(grid, "", self.tips())
        self._is_wide = body.w >= 78 and body.h >= 20
        body = body.centred(78, 21) if self._is_wide else body.centred(38, 13)
        title, rows, _intro = self.content()
        body = grid.lines(body, [[Span(title, GOLD)]], "centre")
        listed, body = body.split_rows(len(rows) + 2 if self._is_wide else len(rows))
        self.rows.update(rows, listed.w)
        grid.place(listed.centred(listed.w, len(rows)), self.rows)
        game = RULES_NAMES[self.rows.place]
        if self._is_wide:
            paint_felt(grid, body)
            body = body.inset(6, 2)
        else:
            body, foot = body.split_rows(-2)
            grid.paragraph(foot, Span(self.row.note, MUTED), "centre")
        draw_sample_cards(grid, body.centred(body.w, 7 if self._is_wide else 3), make_rules(game))

    def _content(self) -> FormContent:
        rows = []
        for name in RULES_NAMES:
            brief, pick = rules_in_brief(name), partial(self._pick, name)
            rows.append(Row(game_name(name), pick, brief, brief if self._is_wide else ""))
        return FormContent(_("Which game?"), rows)


def room_rules(window: Window, seat: Seat) -> Page:
    """The host's, in the lobby. The choices are remembered for the next game too."""

    def current() -> Options:
        """The room's, but with the level that the next bot would get."""
        assert seat.scene
        return replace(seat.scene.state.options, level=window.launch.options().level)

    def change(**changes: Any) -> None:
        if "target" in changes:
            seat.set_target(changes["target"])
        elif "level" not in changes:
            seat.change_rules(changes.get("rules"), changes.get("house"))
        window.change_settings(**changes)

    def content() -> FormContent:
        assert seat.scene
        seated = len(seat.scene.players)
        games = [name for name in RULES_NAMES if make_rules(name).max_players >= seated]
        rules = current().rules
        sizes = range(1, min(rules.max_cards(max(seated, 2)), _MOST_CARDS) + 1)
        rows = [
            *option_rows(window, current, change, games=games),
            choice(_("Cards each"), sizes, rules.cards, lambda new: seat.change_rules(cards=new)),
            timer_row(seat, seat.scene),
        ]
        changes = what_changes(Switch(before, current().rules))
        if before.name != current().rules.name:
            rows[0] = dataclasses.replace(
                rows[0], note=" ".join([with_stop(rows[0].note), *changes])
            )
        return FormContent(_("Rules"), [*rows, form.done_row()])

    before = current().rules
    form = Form(window, content, floats=True, until=lambda: "change_rules" not in seat.offers)
    return form


def option_rows(
    window: Window,
    current: Callable[[], Options],
    change: ChangeOptions,
    *,
    games: Sequence[RulesName] = RULES_NAMES,
    hotseat: bool = False,
) -> list[Row]:
    options = current()
    name, brief = options.rules.name, rules_in_brief(options.rules.name)
    return [
        choice(_("Game"), games, name, lambda new: change(rules=new), brief, game_name),
        house_row(window, lambda: current().rules, change, hotseat),
        target_row(options.target, change),
        level_row(options.level, change),
    ]


def target_row(target: int | None, change: ChangeOptions) -> Row:
    def show(points: int | None) -> str:
        return _("to {points}").format(points=points) if points else on_or_off(False)

    note = _("Play hand after hand until someone reaches a score")
    return choice(_("Match"), _TARGETS, target, lambda new: change(target=new), note, show)


def level_row(level: Level, change: ChangeOptions) -> Row:
    notes: dict[Level, str] = {
        "easy": _("They make a beginner's mistakes"),
        "normal": _("They play soundly"),
        "hard": _("They play to win"),
    }
    label = _("Bot level")
    return choice(label, [*notes], level, lambda new: change(level=new), notes[level], level_name)


def pace_row(pace: PaceName, change: ChangeOptions) -> Row:
    names: dict[PaceName, str] = {
        "slow": pgettext("pace", "slow"),
        "normal": pgettext("pace", "normal"),
        "quick": pgettext("pace", "quick"),
    }
    label, note = _("Bots' pace"), _("How long bots think, when you play offline")
    return choice(label, [*names], pace, lambda new: change(pace=new), note, names.__getitem__)


def timer_row(seat: Seat, scene: Scene) -> Row:
    def show(seconds: int | None) -> str:
        return _("{seconds} s").format(seconds=seconds) if seconds else on_or_off(False)

    timer, note = scene.state.options.turn_timer, _("A bot moves for whoever takes longer")
    return choice(_("Turn timer"), _TIMERS, timer, lambda new: seat.send(SetTimer(new)), note, show)


def house_row(
    window: Window, current: Callable[[], Rules], change: ChangeOptions, hotseat: bool = False
) -> Row:
    def turn(rule: House, on: bool) -> None:
        chosen = {*current().house, rule} if on else {*current().house} - {rule}
        change(house=tuple(rule for rule in HOUSE_RULES if rule in chosen))

    def row(rule: House, rules: Rules) -> Row:
        name, text = house_rule_name(rule), house_rule_text(rule)
        if rules.availability(rule) == "included":
            return Row(name, None, text, pgettext("house rule", "on, included"))
        if (reason := rules.why_impossible(rule)) and rule not in rules.house:
            return Row(name, None, explain(reason), pgettext("house rule", "not possible"))
        return switch(name, rule in rules.house, partial(turn, rule), text)

    def open_form() -> None:
        def content() -> FormContent:
            rules = current()
            rows = [row(rule, rules) for rule in HOUSE_RULES if not (hotseat and rule == "jump-in")]
            return FormContent(_("House rules"), [*rows, form.done_row()])

        window.open(form := Form(window, content))

    in_force = current().in_force
    listed, count = ", ".join(map(house_rule_name, in_force)), len(in_force)
    counted = ngettext("{count} rule", "{count} rules", count).format(count=count)
    value = first_that_fits([listed, counted], _VALUE_WIDTH) or pgettext("house rules", "none")
    return Row(
        _("House rules"), open_form, listed or _("Stacking, jumping in, teams and more"), value
    )
