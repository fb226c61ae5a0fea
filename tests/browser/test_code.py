"""zbar reads the code from a picture of the real terminal, and a browser follows it."""

import subprocess

import pytest

from tests.players import new_room
from tests.ui.terminal import Terminal

pytestmark = pytest.mark.browser


def scanned(terminal, folder):
    """On a dark theme and on a light one."""
    from scripts.photo import DARK, LIGHT, photograph

    found = []
    for theme in DARK, LIGHT:
        photograph(terminal.screen, theme).save(folder / "terminal.png")
        zbar = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "terminal.png"]
        found.append(subprocess.run(zbar, capture_output=True, text=True).stdout.strip())
    return found


@pytest.mark.parametrize("colours", [{}, {"TERM": "xterm"}], ids=str)
def test_the_code_of_a_tunnel_can_be_read_at_80_by_24(tmp_path, colours):
    tunnel = "https://four-random-long-words.trycloudflare.example"
    with Terminal("host", new_room(), "--name", "Ann", "--phone-url", tunnel, env=colours) as term:
        term.wait_for("Waiting for a phone")
        term.wait_for("phones off")
        dark, light = scanned(term, tmp_path)
    assert dark == light and dark.startswith(f"{tunnel}/") and dark[len(tunnel) :] in term.text


def test_the_plain_modes_code_can_be_read(tmp_path):
    with Terminal(
        "host", new_room(), "--name", "Ann", "--phones", "--plain", size=(80, 50)
    ) as term:
        term.wait_for("Type phones code")
        term.press("phones code", "enter")
        term.wait_until(lambda: "▄" in term.text and any(scanned(term, tmp_path)), "the code")
        dark, light = scanned(term, tmp_path)
    assert dark == light and dark.startswith("http://127.0.0.1:") and dark in term.text


def test_the_player_at_the_screen_scans_it_and_moves_their_hand(tmp_path, open_page):
    with Terminal("host", new_room(), "--name", "Ann", "--phones", "--bots", "1") as term:
        term.wait_for("Waiting for a phone")
        term.wait_for("phones off")
        dark, light = scanned(term, tmp_path)
        assert dark == light
        page = open_page(reduced_motion="reduce")
        page.goto(dark)
        page.get_by_role("button", name="I am Ann").tap()
        term.wait_for(page.locator(".check").inner_text())
        term.press("a")
        page.get_by_role("button", name="Deal").tap()
        page.locator("#hand button").first.wait_for()
        term.wait_for("to draw")
        assert "phones off" not in term.text and "(you)" not in term.text
