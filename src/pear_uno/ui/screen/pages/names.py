"""The forms that ask for players' names."""

from collections.abc import Callable

from pear_uno.text import NAME_LIMIT, clean_name, unique_name
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.widgets import Row, TextField
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.screen.menus import StartWords


def with_name(window: Window, then: Callable[[str], None]) -> None:
    """Asks for this player's name, unless it is known."""
    if known := window.launch.name or window.settings.name:
        then(known)
        return

    def done() -> None:
        if name := clean_name(field.text):
            window.change_settings(name=name)
            form.close()
            then(name)
        else:
            window.say(words.no_name, warning=True)

    words, field = StartWords(), TextField(limit=NAME_LIMIT)
    rows = [Row(words.name, done, words.name_note, entry=field)]
    window.open(form := Form(window, lambda: FormContent(words.name_title, rows)))


def with_names(
    window: Window,
    title: str,
    count: int,
    then: Callable[[tuple[str, ...]], None],
    offered: tuple[str, ...] = (),
) -> None:
    """One after another. A blank name becomes "player 2", and a second "ann" becomes "ann 2"."""
    words, given = StartWords(), window.launch.names
    fields = [
        TextField(name, limit=NAME_LIMIT, blank=words.blank_name.format(number=number))
        for number, name in enumerate((*(given or offered), *[""] * count)[:count], 1)
    ]

    def done() -> None:
        names: list[str] = []
        for field in fields:
            names.append(unique_name(field.text, names, field.blank))
        then(tuple(names))

    def go_down() -> None:
        form.press("down")

    if len(given) == count:
        done()
        return
    rows = [
        Row(words.player.format(number=number), done if number == count else go_down, entry=field)
        for number, field in enumerate(fields, 1)
    ]
    content = FormContent(title, [*rows, Row(words.play, done)], words.names_intro)
    window.open(form := Form(window, lambda: content))
