"""Redraws the state diagrams in docs/architecture.md from the charts themselves."""

import re
from pathlib import Path

from pear_uno.fsm.chart import UnoChart
from pear_uno.fsm.war import WarChart
from pear_uno.room.chart import RoomChart

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"


def redrawn(page):
    for chart in UnoChart, RoomChart, WarChart:
        opening = f"```mermaid\n%% {chart.__name__}, drawn by `make diagrams`\n"
        page, found = re.subn(
            f"(?s){re.escape(opening)}.*?```", f"{opening}{chart:mermaid}```", page
        )
        assert found == 1, f"no place for {chart.__name__}"
    return page


if __name__ == "__main__":
    PAGE.write_text(redrawn(PAGE.read_text("utf-8")), "utf-8")
