"""The two general pages: a list of rows to pick from or fill in, and text to read."""

from collections.abc import Callable, Sequence

from pear_uno.ui.screen.draw.form import draw_form, draw_text
from pear_uno.ui.screen.pages.shell import Page, Shell
from pear_uno.ui.screen.paint.chrome import BACK, Tip, paint_bars, paint_keys
from pear_uno.ui.screen.paint.felt import paint_backdrop
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.paint.spans import Line, Span
from pear_uno.ui.screen.state.rows import Row


class Form(Page):
    """Its rows are asked for afresh each time, so they always show what is true now."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        rows: Callable[[], Sequence[Row]],
        intro: str = "",
        *,
        floats: bool = False,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.rows = rows
        self.intro: list[Line] = [[Span(line)] for line in intro.splitlines()]
        self.floats = floats
        self._until = until
        self._cursor = 0

    @property
    def cursor(self) -> int:
        return min(self._cursor, len(self.rows()) - 1)

    @property
    def row(self) -> Row:
        return self.rows()[self.cursor]

    @property
    def typing(self) -> bool:
        return self.row.field is not None

    @property
    def outdated(self) -> bool:
        return self._until()

    def tips(self) -> list[Tip]:
        row = self.row
        tips = [Tip("↑↓", "move")] * (len(self.rows()) > 1)
        if row.step:
            tips.append(Tip("←→", "change", 2))
        elif row.act:
            tips.append(Tip("enter", "go on" if row.field else "pick", 2))
        return [*tips, BACK]

    def draw(self, grid: Grid) -> None:
        if self.floats:
            grid.dim()
            paint_keys(grid, self.tips())
            room = grid.box.split_rows(-1)[0]
        else:
            room = paint_bars(grid, "", self.tips())
            paint_backdrop(grid, room)
        grid.message_row = grid.box.row(-2)
        draw_form(grid, room, self.title, self.intro, self.rows(), self.cursor)

    def press(self, key: Key) -> None:
        rows, row = self.rows(), self.row
        match key:
            case "esc":
                self.close()
            case "up" | "shift tab":
                self._cursor = (self.cursor - 1) % len(rows)
            case "down" | "tab":
                self._cursor = (self.cursor + 1) % len(rows)
            case "enter":
                self._pick(self.cursor)
            case (kind, int(number)) if number < len(rows):
                self._cursor = number
                if kind == "less" and (step := rows[number].step):
                    step(-1)
                elif not rows[number].field:
                    self._pick(number)
            case str() if row.field:
                row.field.edit(key)
            case "left" | "right" if row.step:
                row.step(1 if key == "right" else -1)
            case " ":
                self._pick(self.cursor)
            case "home" | "end":
                self._cursor = 0 if key == "home" else len(rows) - 1
            case _ if key and key in (keys := [row.key for row in rows]):
                self._pick(keys.index(str(key)))

    def _pick(self, number: int) -> None:
        if act := self.rows()[number].act:
            act()


def ask(
    shell: Shell,
    title: str,
    intro: str,
    yes: str,
    no: str,
    act: Callable[[], None],
    until: Callable[[], bool] = lambda: False,
) -> Form:
    """A question over the page. The answer that changes nothing is the one under the cursor."""

    def agree() -> None:
        form.close()
        act()

    rows = [Row(f"n  {no}", lambda: form.close(), key="n"), Row(f"y  {yes}", agree, key="y")]
    form: Form = Form(shell, title, lambda: rows, intro, floats=True, until=until)
    shell.open(form)
    return form


class Reader(Page):
    floats = True

    def __init__(self, shell: Shell, title: str, text: Sequence[Line]) -> None:
        super().__init__(shell)
        self._title = title
        self.text = text
        self._top = 0
        self._last, self._page = len(text), 1  # As of the latest frame.

    def draw(self, grid: Grid) -> None:
        room = grid.box.split_rows(-1)[0]
        grid.dim()
        grid.spot(room, "esc")
        self._last, self._page = draw_text(grid, room, self._title, self.text, self._top)
        paint_keys(grid, [Tip("↑↓", "scroll")] * bool(self._last) + [BACK])

    def press(self, key: Key) -> None:
        page = max(self._page - 1, 1)
        moves = {"up": -1, "down": 1, "page up": -page, "page down": page, " ": page}
        moves |= {"home": -self._last, "end": self._last}
        if key in moves:
            self._top = max(0, min(min(self._top, self._last) + moves[str(key)], self._last))
        elif key in ("esc", "enter", "q", "?"):
            self.close()
