"""The rows that choose rules and bots, wherever they appear; and the Settings page."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import HOUSE_RULES, House, RulesName
from pear_uno.table.state import Options
from pear_uno.text import NAME_LIMIT, clean_name
from pear_uno.ui.screen.draw.manual import RULES_IN_BRIEF
from pear_uno.ui.screen.pages.forms import Form
from pear_uno.ui.screen.pages.shell import Shell
from pear_uno.ui.screen.paint.grid import Key
from pear_uno.ui.screen.state.rows import Field, Row, choice, switch

# Takes some of `rules`, `house`, `target` and `level`, named as the settings name them.
Change = Callable[..., None]

_TARGETS = (None, 100, 200, 300, 500, 1000)
_LEVELS: dict[Level, str] = {
    "easy": "They make a beginner's mistakes",
    "normal": "They play soundly",
    "hard": "They play to win",
}


def option_rows(
    shell: Shell, current: Callable[[], Options], change: Change, one_keyboard: bool = False
) -> list[Row]:
    options = current()
    name = options.rules.name
    return [
        choice(
            "Rules", get_args(RulesName), name, lambda new: change(rules=new), RULES_IN_BRIEF[name]
        ),
        _house_row(shell, lambda: current().rules.house, change, one_keyboard),
        _target_row(options.target, change),
        _level_row(options.level, change),
    ]


def open_settings(shell: Shell) -> None:
    shell.open(_Settings(shell))


class _Settings(Form):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Settings", self._rows)
        self._name = Field(shell.launch.name or shell.settings.name, limit=NAME_LIMIT)

    def press(self, key: Key) -> None:
        before = self._name.text
        super().press(key)
        if self._name.text != before:
            self.shell.choose(name=clean_name(self._name.text))

    def _rows(self) -> list[Row]:
        shell = self.shell
        settings, choose = shell.settings, shell.choose

        def setter(name: str) -> Callable[[Any], None]:
            return lambda value: choose(**{name: value})

        return [
            Row("Name", partial(self.press, "down"), "What other players see", field=self._name),
            choice(
                "Rules",
                (None, *get_args(RulesName)),
                settings.rules,
                setter("rules"),
                RULES_IN_BRIEF[settings.rules],
                lambda name: name or "usual",
            ),
            _house_row(shell, lambda: shell.settings.house, choose, False),
            _target_row(settings.target, choose),
            _level_row(settings.level, choose),
            switch("Bell", settings.bell, setter("bell"), "Rings when your turn comes"),
            choice(
                "Card style",
                (False, True),
                settings.codes,
                setter("codes"),
                "Faces, or codes such as R10 for a red Skip",
                lambda codes: "codes" if codes else "faces",
            ),
            Row("Done", self.close, "Changes are saved as you make them"),
        ]


def _target_row(target: int | None, change: Change) -> Row:
    return choice(
        "Match",
        _TARGETS,
        target,
        lambda new: change(target=new),
        "Play hand after hand until someone reaches a score",
        lambda points: f"to {points}" if points else "off",
    )


def _level_row(level: Level, change: Change) -> Row:
    return choice("Bot level", list(_LEVELS), level, lambda new: change(level=new), _LEVELS[level])


def _house_row(
    shell: Shell, current: Callable[[], tuple[House, ...]], change: Change, one_keyboard: bool
) -> Row:
    def turn(rule: House, on: bool) -> None:
        chosen = {*current(), rule} if on else {*current()} - {rule}
        change(house=tuple(rule for rule in HOUSE_RULES if rule in chosen))

    def rows() -> list[Row]:
        switches = [
            switch(rule, rule in current(), partial(turn, rule), note)
            for rule, note in HOUSE_RULES.items()
            if not (one_keyboard and rule == "jump-in")
        ]
        return [*switches, Row("Done", form.close)]

    form = Form(shell, "House rules", rows)
    chosen = ", ".join(current()) or "none"
    return Row("House rules", partial(shell.open, form), "Any mix works", chosen)
