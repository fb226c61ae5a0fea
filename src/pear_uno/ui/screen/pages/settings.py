"""The Settings page. Each change is saved as it is made."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from pear_uno.fsm.rules import RulesName
from pear_uno.text import NAME_LIMIT, clean_name
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.options import house_row, level_row, target_row
from pear_uno.ui.screen.paint.grid import Press
from pear_uno.ui.screen.widgets import Row, TextField, choice, switch
from pear_uno.ui.screen.window import Window
from pear_uno.ui.settings import PaceName
from pear_uno.ui.words.language import LANGUAGES, use_language
from pear_uno.ui.words.manual import rules_in_brief
from pear_uno.ui.words.screen.menus import (
    FormWords,
    MenuWords,
    OptionWords,
    SettingsWords,
    StartWords,
)


class SettingsPage(Form):
    def __init__(self, window: Window) -> None:
        super().__init__(window, self._content)
        self._name = TextField(window.launch.name or window.settings.name, limit=NAME_LIMIT)

    def press(self, key: Press) -> None:
        before = self._name.text
        super().press(key)
        if self._name.text != before:
            self.window.change_settings(name=clean_name(self._name.text))

    def _content(self) -> FormContent:
        window, words = self.window, SettingsWords()
        settings, change = window.settings, window.change_settings

        def setter(name: str) -> Callable[[Any], None]:
            return lambda value: change(**{name: value})

        rows = [
            Row(StartWords().name, partial(self.press, "down"), words.name_note, entry=self._name),
            choice(
                OptionWords().rules,
                (None, *get_args(RulesName)),
                settings.rules,
                setter("rules"),
                rules_in_brief(settings.rules) if settings.rules else words.rules_by_game_note,
                lambda name: name or words.rules_by_game,
            ),
            house_row(window, lambda: window.settings.house, change),
            target_row(settings.target, change),
            level_row(settings.level, change),
            choice(
                words.pace,
                get_args(PaceName),
                settings.pace,
                setter("pace"),
                words.pace_note,
                words.pace_name,
            ),
            switch(words.remind, settings.remind, setter("remind"), words.remind_note),
            choice(
                words.motion,
                (True, False),
                settings.motion,
                setter("motion"),
                words.motion_note,
                lambda moves: words.full_motion if moves else words.less_motion,
            ),
            switch(words.bell, settings.bell, setter("bell"), words.bell_note),
            choice(
                words.card_style,
                (False, True),
                settings.codes,
                setter("codes"),
                words.card_style_note,
                lambda codes: words.codes if codes else words.faces,
            ),
            choice(
                words.language,
                (None, *LANGUAGES),
                settings.language,
                self._change_language,
                words.language_note,
                lambda code: LANGUAGES.get(code or "", words.system_language),
            ),
            switch(words.plain, settings.plain, setter("plain"), words.plain_note),
            Row(FormWords().done, self.close, words.done_note),
        ]
        return FormContent(MenuWords().settings[0], rows)

    def _change_language(self, code: str | None) -> None:
        use_language(code)
        self.window.change_settings(language=code)
