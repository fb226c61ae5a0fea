"""Names in scripts that terminals measure, or order, in their own ways."""

import re
import shutil
import subprocess
import unicodedata

import pytest

from pear_uno.ui.screen.paint.canvas import keep_columns
from pear_uno.ui.screen.paint.spans import shorten, width
from tests.ui.screen.stage import Stage

INDIC = ["लक्ष्मी", "শ্রেয়া"]


def output_of(stage):
    rows = enumerate(stage.frame().canvas.content(), 1)
    return keep_columns(
        "".join(
            f"\x1b[{y};1H" + "\x1b[0m".join(text.decode() for _, _, text in row) for y, row in rows
        )
    )


def in_tmux(output, folder):
    """Its rows, with a dot for each cell that an Indic letter takes."""
    (folder / "frame").write_text("\x1b[?7l" + output, encoding="utf-8")
    # Its answer about the cursor shows that it has read the whole frame.
    tmux = ["tmux", "-u", "-S", "socket", "-f", "/dev/null"]
    done = f"{' '.join(tmux)} wait-for -S shown"
    show = f"stty -echo; cat frame; printf '\\033[6n'; read -d R; {done}; read"
    steps = ["new", "-d", "-x80", "-y24", "bash", "-c", show, ";", "wait-for", "shown", ";"]
    steps += ["capture-pane", "-p", ";", "kill-server"]
    text = subprocess.check_output([*tmux, *steps], cwd=folder, encoding="utf-8", timeout=60)
    spacing = "".join(char for char in text if unicodedata.category(char) != "Mn")
    return spacing.split("\n")


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
async def test_indic_names_leave_the_score_sheets_border_straight_in_tmux(
    nursery, autojump_clock, tmp_path
):
    stage = Stage(nursery)
    await stage.deal([*INDIC, "ann"], 0, "R1 G1 G2 R9", cards=1, fast=True)
    await stage.press("enter", "enter", "s")
    rows = in_tmux(output_of(stage), tmp_path)
    top = next(y for y, row in enumerate(rows) if "Score sheet" in row)
    edge = rows[top].rindex("╮")
    assert [row[edge] for row in rows[top + 1 : top + 8]] == ["│"] * 7, "\n".join(rows)
    assert any("लकषमी" in row for row in rows[top + 1 : top + 8])


@pytest.mark.parametrize("name", INDIC)
def test_an_indic_name_has_room_for_a_cell_a_letter(name):
    assert width(name) == sum(unicodedata.category(char) != "Mn" for char in name)
    assert all(width(shorten(name * 3, room)) <= room for room in range(12))


async def test_nothing_but_a_name_lies_in_a_right_to_left_stretch(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann", "דן לוי", "bob", "שרה"], 0, fast=True)
    row = next(row for row in output_of(stage).split(";1H") if "דן" in row and "שרה" in row)
    # By Unicode's rules, a stretch runs from one right-to-left letter to the next, unless a
    # left-to-right character comes between.
    cells = re.sub(r"\x1b\[[\d;]*\w?", "", row)
    kinds = "".join({"L": "L", "R": "R"}.get(unicodedata.bidirectional(c), ".") for c in cells)
    stretches = [cells[slice(*found.span())] for found in re.finditer("R[^L]*R", kinds)]
    assert stretches == ["דן לוי", "שרה"] and kinds.lstrip(".")[0] == "L"
