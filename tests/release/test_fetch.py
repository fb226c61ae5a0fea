"""Fetching from good and bad seeders, through the real swarm on a virtual clock."""

from itertools import count

import pytest
import trio
from packaging.version import Version

from pear_uno.errors import Failure
from pear_uno.release import protocol
from pear_uno.release.manifest import PIECE_SIZE, this_platform
from pear_uno.release.newest import fetch_newest
from pear_uno.release.seed import Seeder
from pear_uno.release.store import Store
from pear_uno.swarm.network import Network
from pear_uno.ui.words.reasons import explain
from tests.problems import raises
from tests.release import bad_seeders
from tests.release.helpers import at_home, change_a_byte, program, stored_data
from tests.swarm.simnet import SimNet

LOCAL = Network("local")
PATIENCE = 10


class World:
    def __init__(self, author, nursery, folder):
        self.author, self.nursery, self.folder = author, nursery, folder
        self.net = SimNet(1, loss=0, duplicate=0, delay=(0.005, 0.01))
        self.names = (f"host{number}" for number in count())
        self.said = []
        self.progress = []

    def open_swarm(self, *arguments, **options):
        return self.net.host(next(self.names)).open_swarm(*arguments, **options)

    def store(self, name):
        with at_home(self.folder / name):
            return Store(self.author.id)

    def put(self, name, version, data=None, **changes):
        with at_home(self.folder / name):
            return self.author.put(version, data, **changes)

    def seed(self, name, delay=0):
        """Returns a scope that stops the seeder."""
        scope = trio.CancelScope()

        async def run():
            with scope:
                await trio.sleep(delay)
                async with protocol.join_swarm(self.author.id, LOCAL) as swarm:
                    await Seeder(swarm, self.store(name), PATIENCE, self.said.append).run()

        self.nursery.start_soon(run)
        return scope

    def misbehave(self, kind, version="2.0"):
        self.nursery.start_soon(bad_seeders.run, kind, self.author, version)

    async def fetch(self, floor=None, on_progress=lambda: None):
        def progress(release, received):
            self.progress.append(received)
            on_progress()

        floor = floor and Version(floor)
        return await fetch_newest(self.author.id, LOCAL, floor, PATIENCE, progress)

    async def until_held(self, name, *releases):
        with trio.fail_after(30):
            while set(self.store(name).newest().values()) != set(releases):
                await trio.sleep(0.5)


@pytest.fixture
def world(author, nursery, monkeypatch, tmp_path):
    world = World(author, nursery, tmp_path)
    monkeypatch.setattr(protocol, "open_swarm", world.open_swarm)
    return world


async def test_it_takes_this_platforms_release_and_no_other(world, autojump_clock, home):
    ours = world.put("a", "1.0")
    world.put("a", "2.0", platform="plan9-mips")
    world.seed("a")
    newest = await world.fetch()
    assert (newest.release, newest.doubt) == (ours, None)
    assert stored_data(home, ours).read_bytes() == program("1.0")
    assert list(Store(world.author.id).newest()) == [this_platform()]


async def test_with_no_seeder_it_says_so_and_suggests_a_peer(world, autojump_clock):
    with raises(Failure, match=r"No seeder found.*--peer"):
        await world.fetch()
    assert trio.current_time() < PATIENCE + 2


@pytest.mark.parametrize("kind", bad_seeders.REFUSALS)
async def test_a_bad_seeder_is_refused(world, autojump_clock, home, kind):
    world.misbehave(kind)
    with raises(Failure, match=bad_seeders.REFUSALS[kind]):
        await world.fetch(floor="1.0")
    assert Store(world.author.id).newest() == {}
    assert sum(path.stat().st_size for path in home.glob("**/data")) <= len(program("2.0"))


@pytest.mark.parametrize("kind", [*bad_seeders.REFUSALS, "drips"])
async def test_a_bad_seeder_does_not_stop_a_good_one_that_comes_later(
    world, autojump_clock, home, kind
):
    world.misbehave(kind)
    release = world.put("good", "2.0")
    world.seed("good", delay=1)
    newest = await world.fetch(floor="1.0")
    assert (newest.release, newest.doubt) == (release, None)
    assert stored_data(home, release).read_bytes() == program("2.0")
    assert trio.current_time() < PATIENCE


@pytest.mark.parametrize("kind", ["changed byte", "withholds"])
async def test_a_newer_version_that_never_arrives_does_not_block_one_that_does(
    world, autojump_clock, kind
):
    world.misbehave(kind, "3.0")
    release = world.put("good", "2.0")
    world.seed("good")
    newest = await world.fetch(floor="1.0")
    assert newest.release == release
    assert newest.doubt


async def test_a_stale_seeder_that_answers_first_does_not_hide_an_update(world, autojump_clock):
    world.put("home", "1.9")
    world.put("stale", "1.9")
    release = world.put("fresh", "1.10")
    world.seed("stale")
    world.seed("fresh", delay=1)
    assert (await world.fetch(floor="1.9")).release == release


async def test_up_to_date_takes_a_seeders_word_and_no_download(world, autojump_clock):
    release = world.put("home", "1.0")
    with raises(Failure, match="No seeder"):
        await world.fetch(floor="1.0")
    world.put("a", "1.0")
    world.seed("a")
    assert (await world.fetch(floor="1.0")).release == release
    assert world.progress == []


async def test_it_resumes_from_the_pieces_that_still_match(world, autojump_clock, home):
    release = world.put("a", "1.0", program("1.0", pieces=8))
    world.seed("a")
    with trio.CancelScope() as scope:
        await world.fetch(on_progress=lambda: len(world.progress) > 4 and scope.cancel())
    before, world.progress = world.progress[-1], []
    assert 4 * PIECE_SIZE <= before < release.size
    change_a_byte(stored_data(home, release), 0)
    await world.fetch()
    assert world.progress[0] == before - PIECE_SIZE
    assert stored_data(home, release).read_bytes() == program("1.0", pieces=8)


async def test_another_seeder_finishes_what_one_began(world, autojump_clock, home):
    data = program("1.0", pieces=8)
    release = world.put("a", "1.0", data)
    world.put("b", "1.0", data)
    first = world.seed("a")
    world.seed("b", delay=4)
    await world.fetch(on_progress=lambda: len(world.progress) > 1 and first.cancel())
    assert trio.current_time() > 4
    assert stored_data(home, release).read_bytes() == data


async def test_a_seeder_follows_every_platform_and_outlives_the_publisher(world, autojump_clock):
    first = world.put("publisher", "1.9")
    other = world.put("publisher", "1.0", platform="plan9-mips")
    publisher = world.seed("publisher")
    world.seed("mirror")
    await world.until_held("mirror", first, other)
    second = world.put("publisher", "1.10")
    await world.until_held("mirror", second, other)
    publisher.cancel()
    assert (await world.fetch()).release == second
    assert not list(world.folder.glob(f"mirror/releases/*/{first.id}"))


async def test_a_seeder_that_finds_its_copy_damaged_says_so_and_mends_it(world, autojump_clock):
    release = world.put("a", "1.0")
    change_a_byte(stored_data(world.folder / "a", release))
    world.seed("a")
    with raises(Failure, match="No seeder finished"):
        await world.fetch()
    assert any("damaged" in explain(news) for news in world.said)
    world.put("b", "1.0")
    world.seed("b")
    await world.until_held("a", release)
    assert stored_data(world.folder / "a", release).read_bytes() == program("1.0")


async def test_a_seeder_gives_nothing_for_a_bad_request_and_serves_on(world, autojump_clock):
    release = world.put("a", "1.0")
    world.seed("a")
    async with protocol.join_swarm(world.author.id, LOCAL) as swarm:
        while not protocol.seeders(swarm):
            await swarm.changed()
        link = await swarm.connect(protocol.seeders(swarm)[0].id)
        channel = protocol.Channel(link)
        for name, index in [("../../publisher.key", 0), (release.id, -1), (release.id, 2**60)]:
            await channel.send(protocol.GetPiece(name, index))
            assert await channel.receive() == protocol.NoMore()
        link.send(b"junk")
        assert [message async for message in link] == []
    assert (await world.fetch()).release == release
