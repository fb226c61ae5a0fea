"""What is said about a connection that is in trouble."""

from msgspec.structs import replace

from pear_uno.table.updates import HostChoice, RoomStatus
from pear_uno.ui.plain.connection import connection_news

LOOKING = RoomStatus("aleph", "looking", since=0)


def heard(*statuses):
    pairs = zip(statuses, (None, *statuses), strict=False)
    return [line for now, before in pairs for line in connection_news(now, before, hosting=False)]


def test_an_obstacle_is_explained_once():
    blocked = replace(LOOKING, stage="connecting", obstacle="packets_lost")
    _, found, why = heard(LOOKING, blocked, replace(blocked, since=5))
    assert found == "Found the host. Connecting." and "Switch off any VPN" in why


def test_missing_players_are_named_before_any_table_is_shown():
    waiting = replace(LOOKING, stage="reconnecting", missing=("bob", "cat"))
    assert heard(waiting, replace(LOOKING, stage="connected"))[1:] == [
        "Play waits for bob and cat. Type carry on to play with bots in their place.",
        "Connected again.",
    ]


def test_several_hosts_are_numbered():
    hosts = HostChoice("0" * 64, "ann"), HostChoice("1" * 64, "bob")
    assert "Number 2 is bob" in heard(replace(LOOKING, stage="choosing", hosts=hosts))[2]
