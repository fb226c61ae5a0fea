"""Real players on other people's relay software, from networks that allow no UDP."""

import pytest

from tests.lab.games import play
from tests.lab.lab import PEAR_UNO
from tests.lab.offices import OfficeLab, only_a_proxy_leads_out, relays_as_reported

pytestmark = pytest.mark.lab


def doctor(lab, host):
    return " ".join(lab.run(host, *PEAR_UNO, "doctor").split())


def test_a_hand_is_played_where_only_a_proxy_leads_out():
    with only_a_proxy_leads_out() as lab:
        play(lab.host("home1"), lab.join("home2"))
        lab.proxies.clear()
        assert "name it in HTTPS_PROXY" in doctor(lab, "home2")


def test_a_hand_is_played_over_pypis_nostr_relay():
    with OfficeLab("noudp", "noudp") as lab:
        lab.start_python_relay()
        assert "carried a message" in doctor(lab, "home1")
        play(lab.host("home1"), lab.join("home2"))
        assert "delivering" in lab.log("home2")


def test_three_guests_behind_one_address_play_among_unfriendly_relays():
    with OfficeLab("noudp", "noudp:3") as lab:
        lab.start_relays("refusing", "stingy", "dead", "pow", "open")
        play(lab.host("home1"), *map(lab.join, ("home2", "home2b", "home2c")))
        assert "refused blocked:" in lab.log("home2")


def test_relays_that_behave_as_reported_carry_a_hand_and_are_told_apart():
    with relays_as_reported() as lab:
        report = doctor(lab, "home1")
        play(lab.host("home1"), lab.join("home2"))
    assert report.count("carried a message") == 2
    assert report.count("does not deliver them in time") == 2
    assert report.count("web of trust") == 1
