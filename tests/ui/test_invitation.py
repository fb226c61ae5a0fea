"""An invitation leads to its room, whatever a chat app has done to it."""

import re
import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.swarm.network import DEFAULT_DHT, DEFAULT_RELAYS, Network
from pear_uno.table.plans import RoomPlan
from pear_uno.ui.invitation import (
    PLACEHOLDER,
    Invitation,
    join_line,
    plainer_name,
    read_invitation,
    read_room,
)
from tests.players import PEAR_UNO, Player, new_room
from tests.posix import needs_posix
from tests.ui.terminal import Terminal

# Nothing here opens these: they are only compared.
INTERNET = Network("internet", DEFAULT_DHT, DEFAULT_RELAYS)
OWN_SERVERS = Network("lan", (("10.0.0.2", 4000),), ("ws://10.0.0.2:80",))
MADE_UP = "acorn-album-apron-atlas-attic"


def curled(line):
    opened = re.sub(r'(^| )"', r"\1“", re.sub(r"(^| )'", r"\1‘", line))
    return opened.replace("'", "’").replace('"', "”")


CHAT_APPS = {
    "none": lambda line: line,
    "capital": lambda line: "P" + line[1:],
    "backticks": lambda line: f"`{line}`",
    "code block": lambda line: f"```sh\n{line}\n```\n",
    "bold": lambda line: f"**{line}**",
    "curly": curled,
    "quoted": lambda line: f"run “{curled(line)}” tonight",
    "no-break": lambda line: line.replace(" ", "\xa0").replace("pear-", "pear\u2011"),
    "dashes": lambda line: line.replace(" --", " —"),
    "invisible": lambda line: f"\u200e{line}\u200b\r\n",
    "prompt": lambda line: f"[21:04] Ann: $ {line}",
    "all at once": lambda line: "`P" + curled(line)[1:].replace(" ", "\u202f") + "`",
}


@pytest.mark.parametrize("app", CHAT_APPS)
@pytest.mark.parametrize("room", ["aleph", "Aleph", MADE_UP, "my room", "ann's", "Zoë’s den", "-x"])
@pytest.mark.parametrize(("password", "network"), [("", INTERNET), ("sesame", OWN_SERVERS)])
def test_it_survives_a_chat_app(app, room, password, network):
    pasted = CHAT_APPS[app](join_line(RoomPlan(room, "ann", network, password)))
    assert "sesame" not in pasted
    assert read_invitation(pasted, INTERNET) == Invitation(
        room, network, PLACEHOLDER * bool(password)
    )


@given(st.text("aB -—`'\"‘’“”«»\\$*(.\xa0\u200b", min_size=1, max_size=8))
def test_any_name_that_a_host_can_have_is_the_one_that_its_invitation_gives(typed):
    try:
        room = read_room(typed)
    except Refusal:
        assert not typed.isalpha()
        return
    line = join_line(RoomPlan(room, "ann", INTERNET))
    assert read_invitation(line, INTERNET).room == room
    assert read_invitation(shlex.split(line)[-1], INTERNET).room == room


def test_a_friends_own_words_and_password_are_understood():
    assert read_invitation(f"pear-uno join {MADE_UP}. Don't be late!", INTERNET).room == MADE_UP
    pasted = "pear-uno join my room —password ‘open sesame’ see you"
    assert read_invitation(pasted, INTERNET) == Invitation("my room", INTERNET, "open sesame")


@pytest.mark.parametrize("own", ["local", "lan"])
@pytest.mark.parametrize("asked", ["internet", "lan"])
def test_it_never_widens_the_players_scope(own, asked):
    found = read_invitation(f"pear-uno join aleph --network {asked}", Network(own))
    assert found.network == Network(own)


@pytest.mark.parametrize(
    ("room", "plainer"), [("Aleph", "aleph"), ("aleph.", "aleph"), ("aleph", None), ("?!", None)]
)
def test_a_plainer_name_is_offered(room, plainer):
    assert plainer_name(room) == plainer


def shell(line):
    needs_posix("bash")
    return "bash", "-c", f'pear-uno() {{ exec {shlex.join(PEAR_UNO)} "$@"; }}; {line}'


@pytest.mark.parametrize(
    "line",
    [
        "pear-uno join ‘{} room’ —password x",
        "pear-uno join\xa0'{}\xa0room'\xa0--password\xa0x",
        "pear-uno join \"Pear-uno join '{} room' --password x\"",
    ],
)
def test_it_works_in_a_real_shell(line):
    room = new_room()
    with Player(*shell(f"{line.format(room)} --json")) as guest:
        assert guest.expect("status")["room"] == f"{room} room"


def test_in_backticks_it_opens_the_screen_and_gives_the_shell_nothing_to_run():
    room = new_room()
    with Terminal(command=shell(f"`pear-uno join {room} --name bob`; echo ended $?")) as guest:
        guest.wait_for(f"Room {room}")
        guest.press("q")
        guest.wait_for("ended 0")


def test_the_rooms_command_names_listed_rooms_and_no_others(start):
    listed, unlisted = new_room(), new_room()
    start("host", unlisted).expect("lobby")
    start("host", listed, "--list", "--name", "ann", "--password", "sesame").expect("listed")
    shown = subprocess.check_output([*PEAR_UNO, "rooms"], text=True)
    assert f"{listed}\n  Hosted by ann, with 1 person and a password" in shown
    found = start("rooms").expect("rooms")["rooms"]
    assert {"room": listed, "host": "ann", "locked": True, "people": 1} in found
    assert unlisted not in f"{shown}{found}"


@pytest.mark.parametrize("ending", [".", "!", ", see you there"])
@pytest.mark.parametrize(("password", "network"), [("sesame", INTERNET), ("", OWN_SERVERS)])
def test_it_may_end_a_sentence(ending, password, network):
    line = join_line(RoomPlan(MADE_UP, "ann", network, password))
    assert read_invitation(line + ending, INTERNET) == read_invitation(line, INTERNET)


def test_a_real_password_keeps_its_last_mark():
    assert read_invitation("pear-uno join aleph --password hi!", INTERNET).password == "hi!"
