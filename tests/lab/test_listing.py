"""A listed room is seen on its own LAN, and nowhere else."""

import json

import pytest

from tests.lab.games import GameLab
from tests.lab.lab import PEAR_UNO

pytestmark = pytest.mark.lab


def test_only_the_hosts_lan_sees_a_listed_room():
    def seen_from(home, *options):
        line = json.loads(lab.run(home, *PEAR_UNO, "rooms", "--json", *options))
        return [listing["room"] for listing in line["rooms"]]

    with GameLab("cone:2", "cone") as lab:
        host = lab.host("home1")
        host.expect("lobby")
        assert seen_from("home1b") == []
        host.send("list on")
        host.expect("listed", listed=True)
        assert seen_from("home1b") == [lab.room]
        assert seen_from("home2") == seen_from("home1b", "--network", "local") == []
