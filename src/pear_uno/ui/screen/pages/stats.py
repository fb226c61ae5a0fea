"""The Stats page: all games or one room's, and any player's details."""

from pear_uno.table.saves.archive.games import Archive
from pear_uno.ui.model.stats import figures_of
from pear_uno.ui.screen.draw.stats import details, draw_stats
from pear_uno.ui.screen.pages.forms import Reader
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.widgets import Paragraph
from pear_uno.ui.screen.window import CONFIRM, Page, Window


class StatsPage(Page):
    def __init__(self, window: Window, archive: Archive) -> None:
        super().__init__(window)
        self._archive = archive
        self._rooms = [None, *archive.rooms]
        self._figures = figures_of(archive, None)
        self._focus = 0

    @property
    def presses_add_up(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        draw_stats(grid, self._figures, self._focus, has_rooms=len(self._rooms) > 1)

    def press(self, key: Press) -> None:
        players = self._figures.players
        match key:
            case "esc" | "q":
                self.close()
            case "left" | "right" | "←→":
                place = self._rooms.index(self._figures.room) + (-1 if key == "left" else 1)
                self._figures = figures_of(self._archive, self._rooms[place % len(self._rooms)])
                self._focus = 0
            case "up" | "down" | "↑↓" if players:
                self._focus = (self._focus + (-1 if key == "up" else 1)) % len(players)
            case ("player", int(place)) if place < len(players):
                self._focus = place
            case _ if key in CONFIRM and players:
                player = players[self._focus]

                def text(grid: Grid) -> list[Paragraph]:
                    return list(map(Paragraph, details(player, grid.box.w)))

                self.window.open(Reader(self.window, player.name, text))
