"""What is said for the sake of Windows and macOS."""

import shlex
from types import SimpleNamespace

import pytest
import trio

from pear_uno.cli import findings
from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.doctor import Diagnosis
from pear_uno.swarm.network import Network
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.seat import Preferences, Seat
from pear_uno.ui.plain.room import connection
from pear_uno.ui.words import network
from tests.ui.screen.stage import SEARCH, Stage, lobby


@pytest.fixture(params=["win32", "darwin"])
def permission(request, monkeypatch):
    """Pretends to be that system, and gives a word of what it asks its user for."""
    for module in findings, network:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=request.param))
    return {"win32": "firewall", "darwin": "Privacy"}[request.param]


@pytest.mark.parametrize("size", [(80, 24), (39, 11)])
@pytest.mark.parametrize("hosting", [Options(make_rules("pear")), None], ids=["host", "guest"])
async def test_a_player_left_alone_is_told_of_the_permission(
    permission, hosting, size, nursery, autojump_clock
):
    stage = Stage(nursery)
    stage.enter_room(hosting=hosting)
    stage.status("connected" if hosting else "looking")
    if hosting:
        stage.take(lobby(["ann"]))
    assert permission not in stage.text(size)
    await trio.sleep(20)
    assert permission in stage.text(size)


@pytest.mark.parametrize("scope", ["lan", "local"])
async def test_the_plain_mode_says_it_once_unless_the_room_stays_on_this_machine(permission, scope):
    seat = Seat(RoomPlan("aleph", "ann", Network(scope)), print, Preferences())
    seat.take(status := RoomStatus("aleph", "looking", 0, SEARCH))  # Loopback hears hellos too.
    said = [*connection(seat, status, None), *connection(seat, status, status)]
    assert sum(permission in line for line in said) == (scope == "lan")


def test_the_doctor_does_not_vouch_for_a_firewall_that_it_cannot_test(permission):
    found = Diagnosis(Network("lan"), ["192.168.1.2"], heard_on={"192.168.1.2"})
    lan, firewall, *_ = findings.network_findings(found)
    assert "its own hellos" in lan.verdict
    assert firewall.ok is None and permission in firewall.advice


@pytest.mark.parametrize(
    ("room", "typed"),
    [
        ("Zoë", "Zoë"),
        ("friday night", '"friday night"'),
        ("ann's", '"ann\'s"'),
        ("a&b", '"a&b"'),
        ("$(ls)", "'$(ls)'"),
    ],
)
def test_the_invitation_is_quoted_for_cmd_too_where_that_is_safe(room, typed):
    line = join_line(RoomPlan(room, "ann", Network("local"), "", None))
    assert line == f"pear-uno join {typed}" and shlex.split(line)[2] == room
