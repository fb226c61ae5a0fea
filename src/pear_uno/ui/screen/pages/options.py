"""The rows that choose rules and bots, wherever they appear."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, get_args

from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import HOUSE_RULES, House, RulesName
from pear_uno.table.commands import SetTimer
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Scene
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.paint.spans import first_that_fits
from pear_uno.ui.screen.widgets import Row, choice, on_or_off, switch
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.settings import PaceName
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lobby import level_name
from pear_uno.ui.words.manual import house_rule_text, rules_in_brief

# Takes some of `rules`, `house`, `target`, `level` and `pace`, named as the settings name them.
ChangeOptions: TypeAlias = Callable[..., None]

_TARGETS = (None, 100, 200, 300, 500, 1000)
_TIMERS = (None, 10, 15, 30, 60, 120)
_VALUE_WIDTH = 14  # What the smallest screen has for a row's value.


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
        rows = [*option_rows(window, current, change), timer_row(seat, seat.scene)]
        return FormContent(_("Rules"), [*rows, form.done_row()])

    form = Form(window, content, floats=True, until=lambda: "change_rules" not in seat.offers)
    return form


def option_rows(
    window: Window, current: Callable[[], Options], change: ChangeOptions, hotseat: bool = False
) -> list[Row]:
    options = current()
    name, brief = options.rules.name, rules_in_brief(options.rules.name)
    return [
        choice(_("Rules"), get_args(RulesName), name, lambda new: change(rules=new), brief),
        house_row(window, lambda: current().rules.house, change, hotseat),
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
    window: Window,
    current: Callable[[], tuple[House, ...]],
    change: ChangeOptions,
    hotseat: bool = False,
) -> Row:
    def turn(rule: House, on: bool) -> None:
        chosen = {*current(), rule} if on else {*current()} - {rule}
        change(house=tuple(rule for rule in HOUSE_RULES if rule in chosen))

    def open_form() -> None:
        def content() -> FormContent:
            switches = [
                switch(rule, rule in current(), partial(turn, rule), house_rule_text(rule))
                for rule in HOUSE_RULES
                if not (hotseat and rule == "jump-in")
            ]
            return FormContent(_("House rules"), [*switches, form.done_row()])

        window.open(form := Form(window, content))

    listed, count = ", ".join(current()), len(current())
    counted = ngettext("{count} rule", "{count} rules", count).format(count=count)
    value = first_that_fits([listed, counted], _VALUE_WIDTH) or pgettext("house rules", "none")
    return Row(_("House rules"), open_form, listed or _("Any mix works"), value)
