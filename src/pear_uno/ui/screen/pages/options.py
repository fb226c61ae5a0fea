"""The rows that choose rules and bots, wherever they appear."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias, get_args

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import HOUSE_RULES, House, RulesName
from pear_uno.table.log.state import Options
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.paint.spans import first_that_fits
from pear_uno.ui.screen.widgets import Row, choice, switch
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.manual import house_rule_text, rules_in_brief
from pear_uno.ui.words.screen.menus import FormWords, OptionWords

# Takes some of `rules`, `house`, `target` and `level`, named as the settings name them.
ChangeOptions: TypeAlias = Callable[..., None]

_TARGETS = (None, 100, 200, 300, 500, 1000)
_VALUE_WIDTH = 14  # What the smallest screen has for a row's value.


def option_rows(
    window: Window, current: Callable[[], Options], change: ChangeOptions, hotseat: bool = False
) -> list[Row]:
    options, label = current(), OptionWords().rules
    name = options.rules.name
    return [
        choice(
            label, get_args(RulesName), name, lambda new: change(rules=new), rules_in_brief(name)
        ),
        house_row(window, lambda: current().rules.house, change, hotseat),
        target_row(options.target, change),
        level_row(options.level, change),
    ]


def target_row(target: int | None, change: ChangeOptions) -> Row:
    words = OptionWords()
    return choice(
        words.match,
        _TARGETS,
        target,
        lambda new: change(target=new),
        words.match_note,
        words.target,
    )


def level_row(level: Level, change: ChangeOptions) -> Row:
    words = OptionWords()
    note = words.level_note(level)
    return choice(
        words.level, get_args(Level), level, lambda new: change(level=new), note, words.level_name
    )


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
            return FormContent(words.house, [*switches, Row(FormWords().done, form.close)])

        window.open(form := Form(window, content))

    words, listed = OptionWords(), ", ".join(current())
    value = first_that_fits([listed, words.house_count(len(current()))], _VALUE_WIDTH)
    return Row(words.house, open_form, listed or words.house_note, value or words.no_house)
