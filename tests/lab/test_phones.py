"""A phone on a home's LAN plays against a host across the internet."""

import sys

import pytest

from tests.lab.games import GameLab, await_path, finish

pytestmark = pytest.mark.lab
PHONE = (sys.executable, "-m", "tests.ui.phone.browser")


def test_a_phone_plays_through_a_guest_behind_another_router():
    with GameLab("cone", "cone:2") as lab:
        lab.start_dht()
        password = ("--password", "pears")
        host = lab.host("home1", *password)
        guest = lab.join("home2", "--phones", *password)
        url = guest.expect("phones")["url"]
        assert url.startswith("http://192.168.2.2:")
        phone = lab.start("home2b", *PHONE, url, "ben")
        host.expect("view", lambda view: len(view["players"]) == 3)
        host.send("deal")
        assert finish(host, guest) == ["verified", "verified"]
        winner = host.all("result")[-1]["winner"]
        page = phone.communicate(timeout=30)[0]
        assert ("You win the hand" if winner == "ben" else f"{winner} wins the hand") in page
        assert await_path(guest, "direct") == "internet"
