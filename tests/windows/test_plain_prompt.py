"""The plain mode's prompt on Windows' console, under Wine. Run by `make windows`."""

import pytest

from tests.ui.terminal import Terminal

pytestmark = pytest.mark.wine


def test_a_line_is_edited_and_cards_are_wiped(tmp_path):
    game = ("hotseat", "Zoë", "bob", "--plain", "--cards", "2", "--deck", "R7 Y5 G1 G2 R5")
    home = {"PEAR_UNO_HOME": f"Z:{tmp_path}"}
    # With `-u` first, winpy leaves the output to Wine's own console, as it does not for the screen.
    with Terminal(
        *game, command=("winpy", "-u", "-m", "pear_uno"), env=home, size=(120, 24)
    ) as term:
        term.wait_for("Pass the keyboard to Zoë", patience=100)
        term.send("enter")
        term.wait_for("Yellow 5")
        term.send("zoë: rd 7", "\x02" * 3, "e")  # Ctrl-B, as Wine sends no codes for arrows.
        term.wait_for("zoë: red 7")
        term.send("enter")
        term.wait_for("Pass the keyboard to bob")
        assert "Yellow 5" not in term.text and "3J" not in term.text
        term.send("ctrl c")
        term.wait_for("Goodbye.")
        assert term.wait_exit() == 0
