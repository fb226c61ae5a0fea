"""One line of typing, with a shell's keys."""

from typing import Any

import urwid
from urwid_readline import ReadlineEdit  # type: ignore[import-untyped]

from pear_uno.text import clean
from pear_uno.ui.screen.paint.tones import BRIGHT, DARK, FIELD, MUTED, PEAR

_JOINERS = "\u200c\u200d"


class FieldFull(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit


class TextField(urwid.WidgetWrap[Any]):
    """Text that was only offered is selected, and gives way to the first thing typed."""

    def __init__(
        self,
        text: str = "",
        *,
        limit: int,
        blank: str = "",
        secret: bool = False,
        wraps: bool = False,
    ) -> None:
        self.blank = blank  # Shown, faintly, while it is empty.
        self._limit = limit
        self._edit = ReadlineEdit(
            edit_text=text,
            wrap="any" if wraps else "clip",
            mask="•" if secret else None,
            placeholder=((MUTED, FIELD), blank),
            select_attr=(DARK, PEAR),
            max_char=limit,
        )
        self._edit.keymap["ctrl w"] = self._delete_word
        del self._edit.keymap["ctrl t"]  # urwid-readline's raises IndexError in an empty field.
        super().__init__(urwid.AttrMap(self._edit, {None: (BRIGHT, FIELD)}))
        self.select_all()

    @property
    def text(self) -> str:
        return str(self._edit.edit_text)

    def select_all(self) -> None:
        self._edit.edit_pos = len(self.text)
        self._edit.highlight = (0, len(self.text)) if self.text else None

    def move_cursor_to_coords(self, size: Any, col: Any, row: int) -> bool:
        """A list calls this as its focus arrives, and urwid's own would drop the selection."""
        return True

    def type(self, key: str) -> None:
        """A character, or an editing key."""
        key = " " if key.isspace() else key  # A chat app's no-break space is a space too.
        if len(key) == 1 and not (key in " " + _JOINERS or clean(key)):
            return
        if self._edit.highlight and (len(key) == 1 or key in ("backspace", "delete")):
            self._edit.edit_text = ""
        if len(key) == 1 and len(self.text) >= self._limit:
            raise FieldFull(self._limit)
        self._edit.highlight = None
        self._edit.keypress((self._limit * 2 + 1,), key)  # As wide as any text, so one line.

    def _delete_word(self) -> None:
        """Back to a space, as in a shell. urwid-readline would stop at an accented letter."""
        before, after = self.text[: self._edit.edit_pos], self.text[self._edit.edit_pos :]
        kept = before[: before.rstrip().rfind(" ") + 1]
        self._edit.edit_text, self._edit.edit_pos = kept + after, len(kept)


class NumberField(TextField):
    """Left and right count down and up, as they change the rows around it."""

    def type(self, key: str) -> None:
        if key in ("left", "right") and self.text.isdecimal():
            self._edit.edit_text = str(max(int(self.text) + (1 if key == "right" else -1), 1))
            self.select_all()
        else:
            super().type(key)
