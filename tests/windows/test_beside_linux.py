"""Windows' Python under Wine, driven from Linux. Run by `make windows`."""

from contextlib import ExitStack

import pytest

from tests.players import PEAR_UNO, Player, new_room, play_hand
from tests.room.processes import deal, finish
from tests.ui.terminal import Terminal

pytestmark = pytest.mark.wine

ON_WINDOWS = ("winpy", "-m", "pear_uno")
PASSWORD = "pa$$word 50%%off"


@pytest.fixture
def enter(tmp_path):
    """The first name hosts."""
    room = new_room()
    with ExitStack() as running:

        def enter(name, on_windows):
            program, drive = (ON_WINDOWS, "Z:") if on_windows else (PEAR_UNO, "")
            args = ["host" if name == "Zoë" else "join", room, "--name", name, "--fast", "--json"]
            home = f"{drive}{tmp_path / name}"
            player = Player(*program, *args, "--password", PASSWORD, PEAR_UNO_HOME=home)
            return running.enter_context(player)

        yield enter


@pytest.mark.parametrize("windows_player", ["Zoë", "李"], ids=["as host", "as guest"])
def test_windows_plays_with_linux_and_is_killed_and_returns(enter, windows_player):
    players = {name: enter(name, name == windows_player) for name in ("Zoë", "李")}
    first, second = play_hand(*players.values())
    assert first == second and first["audit"] == "verified"

    for player in players.values():
        player.autoplay(None)
    before = dict(zip(players, deal(list(players.values())), strict=True))[windows_player]
    players[windows_player].kill()
    players[windows_player] = enter(windows_player, on_windows=True)
    after = players[windows_player].expect("view")
    assert (after["you"], after["hand"]) == (windows_player, before["hand"])
    assert "verified" in finish(list(players.values()))


def test_a_hand_on_the_real_screen(tmp_path):
    game = ("solo", "--name", "Zoë", "--rules", "classic", "--bots", "1", "--cards", "2", "--fast")
    deck, home = ("--deck", "R10 W13  B1 B3  R9"), {"PEAR_UNO_HOME": f"Z:{tmp_path}"}
    with Terminal(*game, *deck, command=ON_WINDOWS, env=home) as term:
        term.wait_for("YOUR TURN")
        term.press("u", "enter")
        term.wait_for("You called UNO!")
        term.watch(2)  # Wine can be so late with a key that the next would make a double press.
        term.press("enter")
        term.wait_for("Name a colour")
        term.watch(2)
        term.press("right", "enter")
        term.wait_for("You win the hand")
        term.press("q")
        assert term.wait_exit() == 0
