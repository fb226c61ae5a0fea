"""Coverage-guided fuzzing of the table's parsers, outside CI. It needs atheris.

python -m tests.fuzz.table commands|guest|host|saves -max_total_time=60
"""

import json
import os
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import atheris
import trio
import trio.testing

with atheris.instrument_imports(include=["pear_uno.fsm", "pear_uno.table", "pear_uno.room"]):
    from pear_uno.errors import Failure, Refusal
    from pear_uno.fsm.game import Game
    from pear_uno.fsm.record import Step
    from pear_uno.fsm.rules import make_rules
    from pear_uno.room import wire
    from pear_uno.room.deal.audit import Audit
    from pear_uno.room.guest.vetting import vetted_scene
    from pear_uno.table.commands import Act
    from pear_uno.table.log.fold import InvalidEntry, fold_all
    from pear_uno.table.log.log import state_after
    from pear_uno.table.saves.archive.opening import hands_to_replay
    from pear_uno.table.saves.saved_game import read_save
    from pear_uno.table.updates import Scene
    from pear_uno.ui.json_mode.writing import Transcript
    from pear_uno.ui.lines.reading import parse_command
    from pear_uno.ui.words.reasons import explain

from tests.room.world import World, finish
from tests.virtual_time import threads_inline

SAMPLES = Path(__file__).parent.parent / "table"


class RecordedHand:
    """All that passed between a real host and one guest."""

    def __init__(self):
        self.sent, self.received = [], []
        with threads_inline():
            trio.run(self._play, clock=trio.testing.MockClock(autojump_threshold=0))

    async def _play(self):
        async with trio.open_nursery() as nursery:
            world = World(nursery, bots=1, rules=make_rules("classic", ["seven-zero"], cards=2))
            ann, bob = world.enter("ann"), world.enter("bob")
            world.tampers["bob"].incoming = lambda m, _: self.received.append(m) or m
            world.tampers["bob"].outgoing = lambda m, _: self.sent.append(m) or m
            await bob.until(lambda t: t.scene.seat is not None)
            ann.send(parse_command("deal", ann.scene, ()))
            await finish(ann, bob)
            self.scenes = [scene for scene in bob.all(Scene) if scene.view]
            nursery.cancel_scope.cancel()

    def try_move(self, seat, move):
        state = self.scenes[-1].state
        game = Game()
        game.start()
        game.deal(state.record(state.deal.seed).setup)
        game.move(Step(seat, move))


def commands(hand):
    def feed(data):
        try:
            command = parse_command(data.decode(errors="replace"), hand.scenes[0], ())
            if isinstance(command, Act):
                hand.try_move(command.seat, command.move)
        except Refusal as refusal:
            assert "\x1b" not in explain(refusal.reason)

    lines = "play R7 ann uno|bob: play W14 G|catch bob|colour G|timer 5|rules pear no-call|choose 1"
    return feed, lines.encode().split(b"|")


def guest(hand):
    def feed(data):
        wire.read_about(data)
        with suppress(wire.Junk):
            if isinstance(message := wire.decode(data), wire.Propose):
                for seat in range(3):
                    with suppress(Refusal):
                        hand.try_move(seat, message.move)

    return feed, map(wire.encode, [*hand.sent, wire.About(b"table", "host")])


def host(hand):
    """The input is tried at the point of the real log where its first entry would fit."""
    welcome, *later = (m for m in hand.received if isinstance(m, wire.Welcome | wire.Append))
    states = [state_after(welcome.entries)]
    for message in later:
        states.append(fold_all(states[-1], message.entries))
    before = {state.history.index + 1: state for state in states}
    me = hand.scenes[0].players[hand.scenes[0].seat].key

    def feed(data):
        with suppress(wire.Junk, InvalidEntry):
            message = wire.decode(data)
            if isinstance(message, wire.Welcome):
                state_after(message.entries)
            elif isinstance(message, wire.Append) and message.entries and message.view:
                state = fold_all(before.get(message.entries[0].index, states[0]), message.entries)
                scene = vetted_scene(state, message.view, me)
                assert "\\u001b" not in json.dumps(list(Transcript(None).lines(scene, [])))
                audit = Audit(state, me)
                audit.saw(scene)
                if scene.phase == "scoring":
                    audit.judge(state, hosted=False)

    return feed, map(wire.encode, hand.received)


def saves(_):
    """The input is bare entries, given checksums here, or nothing would get past them."""
    path = Path(os.environ["PEAR_UNO_HOME"]) / "fuzzed.jsonl"

    def feed(data):
        lines = [b'{"crc":%d,"entry":%s}\n' % (zlib.crc32(e), e) for e in data.splitlines()]
        for content in data, *(b'{"format":%d}\n' % n + b"".join(lines) for n in (1, 2)):
            path.write_bytes(content)
            with suppress(Failure):
                read_save(path)
                [hand.record for hand in hands_to_replay([path])]

    def entries(save):
        lines = save.read_bytes().splitlines()[1:]
        values = (json.loads(line)["entry"] for line in lines)
        return "\n".join(json.dumps(value, separators=(",", ":")) for value in values).encode()

    samples = [*SAMPLES.glob("format-*/saves/*.jsonl"), *path.parent.glob("saves/*.jsonl")]
    return feed, map(entries, samples)


TARGETS = {f.__name__: f for f in (commands, guest, host, saves)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as corpus:
        os.environ["PEAR_UNO_HOME"] = home
        feed, samples = TARGETS[sys.argv.pop(1)](RecordedHand())
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], feed)
        atheris.Fuzz()
