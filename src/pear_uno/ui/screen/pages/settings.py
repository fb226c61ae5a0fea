"""The Settings page. Each change is saved as it is made."""

from functools import partial

from pear_uno.fsm.rules import RULES_NAMES, Rules, make_rules
from pear_uno.text import NAME_LIMIT, clean_name
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.options import house_row, level_row, pace_row, target_row
from pear_uno.ui.screen.paint.grid import Press
from pear_uno.ui.screen.widgets import Row, TextField, choice, on_or_off
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.language import _, language_name, languages, pgettext, use_language
from pear_uno.ui.words.manual import game_name, rules_in_brief


class SettingsPage(Form):
    def __init__(self, window: Window) -> None:
        super().__init__(window, self._content)
        self._name = TextField(window.launch.flagged_name or window.settings.name, limit=NAME_LIMIT)

    def press(self, key: Press) -> None:
        before = self._name.text
        super().press(key)
        if self._name.text != before:
            self.window.change_settings(name=clean_name(self._name.text))

    def _content(self) -> FormContent:
        window = self.window
        settings, change = window.settings, window.change_settings
        go_down = partial(self.press, "down")
        usual = _("Classic in hot-seat, and pear everywhere else")
        rows = [
            Row(_("Name"), go_down, _("What other players see"), entry=self._name),
            choice(
                _("Game"),
                (None, *RULES_NAMES),
                settings.rules,
                lambda name: change(rules=name),
                rules_in_brief(settings.rules) if settings.rules else usual,
                lambda name: game_name(name) if name else pgettext("game", "the usual"),
            ),
            house_row(window, self._rules, change),
            target_row(settings.target, change),
            level_row(settings.level, change),
            pace_row(settings.pace, change),
            self._switch("remind", _("UNO reminder"), _("Tells you when to call UNO")),
            self._switch(
                "motion",
                _("Motion"),
                _("With less, no card flies and nothing flashes"),
                off=pgettext("motion", "less"),
                on=pgettext("motion", "full"),
            ),
            self._switch("bell", _("Bell"), _("Rings when your turn comes")),
            self._switch(
                "codes",
                _("Card style"),
                _("Faces, or codes such as R10 for a red Skip"),
                off=pgettext("card style", "faces"),
                on=pgettext("card style", "codes"),
            ),
            self._switch("ascii", _("ASCII only"), _("For a terminal in which the rows look torn")),
            choice(
                _("Language"),
                (None, *languages()),
                settings.language,
                self._change_language,
                _("Others in a room read their own"),
                lambda code: language_name(code) if code else pgettext("language", "system's"),
            ),
            self._switch(
                "plain",
                _("Plain mode"),
                _("From the next start, only sentences: for screen readers"),
            ),
            self.done_row(_("Changes are saved as you make them")),
        ]
        return FormContent(_("Settings"), rows)

    def _rules(self) -> Rules:
        return make_rules(self.window.settings.rules or "classic", self.window.settings.house)

    def _switch(self, setting: str, label: str, note: str, off: str = "", on: str = "") -> Row:
        return choice(
            label,
            (False, True),
            getattr(self.window.settings, setting),
            lambda value: self.window.change_settings(**{setting: value}),
            note,
            lambda value: (on if value else off) or on_or_off(value),
        )

    def _change_language(self, code: str | None) -> None:
        use_language(code)
        self.window.change_settings(language=code)
