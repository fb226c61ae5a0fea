"""Finding the right host: other versions, and namesakes far away."""

import pytest
import trio

from pear_uno.room.reasons import PeerOfOtherVersion
from pear_uno.swarm.network import Network
from pear_uno.swarm.relay.server import RelayServer
from pear_uno.table.commands import Choose, Deal
from pear_uno.table.updates import Notice
from tests.room.world import World, finish, host_of, quick_world


@pytest.fixture
def far_apart(nursery):
    """A world whose players share nothing but a bootstrap peer."""
    world, server = World(nursery), RelayServer()
    world.net.multicast = world.net.udp = False
    world.net.relays["ws://seed"] = lambda _, stream: nursery.start_soon(server.serve, stream)
    world.network, world.password = Network("internet", (), ("ws://seed",)), "sesame"
    return world


async def test_a_peer_of_another_version_is_named_by_a_host_and_by_a_guest(nursery, autojump_clock):
    world = World(nursery)
    async with world.stranger("old", version=1):
        bob = world.enter("bob")
        with trio.fail_after(10):
            await bob.done.wait()
        assert "another version" in bob.failure
        assert await world.enter("ann").next(Notice) == Notice(PeerOfOtherVersion())


async def test_a_guest_is_told_of_a_host_whose_firewall_keeps_it_out(nursery, autojump_clock):
    world = World(nursery)
    world.net.firewalled = {"ann"}
    world.enter("ann")
    bob = world.enter("bob")
    await trio.sleep(26)
    assert (bob.status.stage, bob.status.obstacle) == ("looking", "one_way")
    world.net.firewalled = set()
    await bob.until(lambda t: t.scene.seat is not None and not t.status.obstacle)


async def test_a_guest_is_told_of_a_host_that_takes_links_and_never_answers(
    nursery, autojump_clock
):
    world = World(nursery)
    world.enter("ann")
    world.tampers["ann"].incoming = lambda message, link: None
    bob = world.enter("bob")
    await trio.sleep(30)
    assert (bob.status.stage, bob.status.obstacle) == ("connecting", "no_answer")
    world.tampers["ann"].incoming = lambda message, link: message
    await bob.until(lambda t: t.scene.seat is not None)


async def test_a_far_namesake_does_not_block_hosting_and_the_guest_chooses(
    far_apart, autojump_clock
):
    hosts = {name: far_apart.enter(name, hosts=True) for name in ("ann", "bob")}
    await trio.sleep(30)
    cat = far_apart.enter("cat")
    await trio.sleep(5)
    assert (cat.status.stage, cat.scene) == ("choosing", None)
    choices = {choice.name: choice.key for choice in cat.status.hosts}
    assert choices == {name: host.scene.state.host for name, host in hosts.items()}
    cat.send(Choose(choices["bob"]))
    await hosts["bob"].until(lambda t: t.scene.state.names == ("bob", "cat"))
    hosts["bob"].send(Deal())
    assert await finish(hosts["bob"], cat) == ["verified"] * 2
    assert hosts["ann"].scene.state.names == ("ann",)


async def test_a_returning_guest_finds_their_own_table_unasked(far_apart, autojump_clock):
    await far_apart.deal(2)
    await far_apart.enter("eve", hosts=True).until(lambda t: t.scene.seat is not None)
    await far_apart.crash("bob")
    await far_apart.enter("bob").until(lambda t: t.view and host_of(t) == "ann", within=10)


async def test_a_host_on_the_lan_is_preferred_to_a_far_one(far_apart, autojump_clock):
    net = far_apart.net
    net.multicast = net.udp = True
    net.partition({"eve"}, {"ann", "bob"})
    for name in ("eve", "ann"):
        await far_apart.enter(name, hosts=True).until(lambda t: t.scene.seat is not None)
    await far_apart.enter("bob").until(lambda t: host_of(t) == "ann", within=2)


async def test_the_host_is_replaced_over_a_relay_too(far_apart, autojump_clock):
    _, bob, cat = await far_apart.deal(3)
    await far_apart.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob" and t.view, within=60)
    assert await finish(bob, cat) == ["verified"] * 2


async def test_a_second_host_nearby_is_told_of_the_first(nursery, autojump_clock):
    world = quick_world(nursery)
    await world.seat(1)
    eve = world.enter("eve", hosts=True)
    await eve.done.wait()
    assert "already hosted" in eve.failure


async def test_a_second_copy_in_one_home_is_a_new_player_and_a_closed_window_frees_the_seat(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, _ = await world.seat(2)
    twin = world.enter("bob", machine="twin")
    await ann.until(lambda t: t.scene.state.names == ("ann", "bob", "bob 2"))
    await twin.cancel()
    await ann.until(lambda t: t.scene.state.names == ("ann", "bob"), within=1)
