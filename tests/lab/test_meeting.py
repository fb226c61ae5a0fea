"""Real players meet across each kind of network, and finish a hand."""

import time

import pytest

from tests.lab.games import FIVE_RELAYS, GameLab, await_path, play
from tests.lab.lab import PEAR_UNO, PUBLIC_HOST
from tests.lab.networks import NETWORKS

pytestmark = pytest.mark.lab
KINDS = ("cone", "symmetric", "noudp")


def meet(lab, hosts, joins, host_first):
    lab.new_room()
    if host_first:
        host = lab.host(hosts)
        host.expect("lobby")
        guest = lab.join(joins)
    else:
        guest = lab.join(joins)
        guest.expect("status", stage="looking")
        host = lab.host(hosts)
    guest.expect("lobby")
    return host, guest


@pytest.mark.parametrize("host_first", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_every_pairing_finishes_a_hand(kind, host_first):
    with GameLab(*KINDS, kind) as lab:
        lab.start_dht()
        lab.start_relays(*FIVE_RELAYS)
        for number, other in enumerate(KINDS, 1):
            host, guest = meet(lab, "home4", f"home{number}", host_first)
            play(host, guest)
            if kind == other == "cone":
                assert await_path(guest, "direct") == await_path(host, "direct") == "internet"
            elif "cone" not in (kind, other) or "noudp" in (kind, other):
                assert {line["via"] for line in guest.all("link")} == {f"relay {PUBLIC_HOST}"}


@pytest.mark.parametrize("host_first", [True, False])
@pytest.mark.parametrize("kind", ["cone", "symmetric"])
def test_the_dht_is_enough_where_one_side_is_a_cone(kind, host_first):
    with GameLab("cone", kind) as lab:
        lab.start_dht()
        host, guest = meet(lab, "home1", "home2", host_first)
        play(host, guest)
        assert await_path(guest, "direct") == "internet"


@pytest.mark.parametrize("name", NETWORKS)
def test_a_hard_network_gives_a_direct_path(name):
    with NETWORKS[name]() as lab:
        host, guest = meet(lab, "home1", "home2", host_first=True)
        play(host, guest)
        assert await_path(guest, "direct") == "internet"


def test_nodes_that_answered_before_stand_in_for_a_dead_bootstrap_node():
    with GameLab("cone", "cone") as lab:
        lab.start_dht()
        meet(lab, "home1", "home2", host_first=True)
        for number in 1, 2:
            await_file(lab.folder / f"home{number}" / "dht-nodes.json")
            lab.drop(number, f"ip daddr {PUBLIC_HOST} udp dport 49737")
        play(*meet(lab, "home1", "home2", host_first=True))


def await_file(path):
    deadline = time.monotonic() + 30
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_relayed_game_goes_direct_from_a_symmetric_nat_to_a_cone():
    with GameLab("symmetric", "cone") as lab:
        lab.start_dht()
        lab.start_relays(*FIVE_RELAYS)
        lab.cut_udp(1)
        host, guest = meet(lab, "home1", "home2", host_first=True)
        await_path(guest, "relayed")
        lab.restore(1)
        assert await_path(guest, "direct", timeout=100) == "internet"
        play(host, guest)


@pytest.mark.parametrize("relays", [FIVE_RELAYS, ()], ids=["relays", "dht only"])
def test_routers_that_answer_strangers_do_not_spoil_the_punch(relays):
    with GameLab("cone", "cone") as lab:
        lab.start_dht()
        lab.start_relays(*relays)
        lab.answer_strangers(1)
        lab.answer_strangers(2)
        _, guest = meet(lab, "home1", "home2", host_first=True)
        assert await_path(guest, "direct") == "internet"


def test_two_symmetric_nats_play_through_a_friend():
    with GameLab("symmetric", "symmetric", "cone") as lab:
        lab.start_dht()
        players = lab.host("home1"), lab.join("home2"), lab.join("home3")
        play(*players)
        assert await_path(players[1], "relayed") == "another player"


def test_two_homes_play_through_a_seed():
    with GameLab("symmetric", "noudp") as lab:
        seed = f"{PUBLIC_HOST}:7777"
        lab.start("pub", *PEAR_UNO, "seed", "--listen", seed)
        play(lab.host("home1", "--peer", f"ws://{seed}"), lab.join("home2", "--peer", seed))


def test_a_lan_with_no_internet_plays_and_nothing_complains():
    """With the default nodes and relays, none of which the lab has."""
    with GameLab("cone:2") as lab:
        lab.cut(1)
        lab.defaults = True
        host, guest = meet(lab, "home1", "home1b", host_first=True)
        play(host, guest)
        assert await_path(guest, "direct") == "LAN"
        for player, home in (host, "home1"), (guest, "home1b"):
            assert not player.all("error") + player.all("warning") + player.all("notice")
            assert " WARNING " not in lab.log(home) and " ERROR " not in lab.log(home)
        assert (guest.quit(), host.quit()) == (0, 0)


def test_from_afar_a_chosen_name_gets_a_knock_and_on_the_lan_a_seat():
    with GameLab("cone:2", "cone") as lab:
        lab.start_dht()
        lab.room = "aleph"
        host, near, far = lab.host("home1"), lab.join("home1b"), lab.join("home2")
        near.expect("lobby")
        assert host.expect("knock")["name"] == "home2" and not far.all("lobby")
        host.send("admit home2")
        play(host, near, far)
