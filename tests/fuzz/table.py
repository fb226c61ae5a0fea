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
from unittest import mock

import atheris
import trio
import trio.testing

with atheris.instrument_imports(include=["pear_uno.fsm", "pear_uno.table", "pear_uno.ui"]):
    from pear_uno.table.room import wire
    from pear_uno.table.room.audit import Audit
    from pear_uno.table.room.door import Visitor
    from pear_uno.table.room.vetting import vetted
    from pear_uno.ui.json_mode.reading import parse_command

    from pear_uno.errors import Failure, Refusal
    from pear_uno.fsm.effects import apply
    from pear_uno.fsm.record import Step
    from pear_uno.fsm.rules import make_rules
    from pear_uno.table import journal
    from pear_uno.table.commands import Act
    from pear_uno.ui.json_mode.writing import Transcript

from tests.room.world import World, finish

SAVES = Path(__file__).parent.parent / "table" / "format-1" / "saves"


def record_a_hand():
    """All that a real host sent one guest."""
    shows, honest = [], Visitor.send

    async def play():
        async with trio.open_nursery() as nursery:
            rules = make_rules("classic", ["seven-zero"], cards=2)
            await finish(*await World(nursery, bots=1, rules=rules).deal(2))
            nursery.cancel_scope.cancel()

    with mock.patch.object(Visitor, "send", lambda self, m: (shows.append(m), honest(self, m))):
        trio.run(play, clock=trio.testing.MockClock(autojump_threshold=0))
    return [show for show in shows if show.pledge]


def try_move(shows, seat, move):
    hand = shows[-1].opening.record.setup.deal()
    Step(seat, move).check(hand)
    apply(hand, seat, move)


def commands(shows):
    def feed(data):
        try:
            command = parse_command(data.decode(errors="replace"), shows[2].scene, ())
            if isinstance(command, Act):
                try_move(shows, command.seat, command.move)
        except Refusal as refusal:
            assert "\x1b" not in str(refusal)

    lines = "play R7 ann uno|bob: play W14 G|catch bob|colour G|timer 5|rules pear no-call|choose 1"
    return feed, lines.encode().split(b"|")


def guest(shows):
    def feed(data):
        wire.read_about(data)
        with suppress(wire.Junk, Refusal):
            if isinstance(message := wire.from_guest(data), wire.Propose):
                for seat in range(3):
                    with suppress(Refusal):
                        try_move(shows, seat, message.move)

    moves = [wire.Propose(step.move, (1, 0)) for step in shows[-1].opening.record.steps]
    others = [wire.Hello("ann"), wire.Chat("hi"), wire.About(b"t", 1, hosting=True, seats=(b"s",))]
    return feed, map(wire.encode, moves + others)


def host(shows):
    first = shows[0].scene
    keys = first.state.room.host, first.players[first.mine[0]].key

    def feed(data):
        with suppress(wire.Junk):
            if isinstance(show := wire.from_host(data), wire.Show):
                scene = vetted(show.scene, *keys)
                assert "\\u001b" not in json.dumps(list(Transcript(None).lines(scene)))
                audit = Audit(shows[0].pledge, first, on_time=True)
                audit.saw(scene)
                if scene.phase == "scoring":
                    audit.judge(scene, show.opening)

    return feed, map(wire.encode, [*shows[:4], shows[-1]])


def saves(_):
    """The input is bare entries, signed here, or nothing would get past the checksums."""
    path = Path(os.environ["PEAR_UNO_HOME"]) / "fuzzed.jsonl"

    def feed(data):
        lines = (b'{"crc":%d,"entry":%s}\n' % (zlib.crc32(e), e) for e in data.splitlines())
        for content in data, b'{"format":1}\n' + b"".join(lines):
            path.write_bytes(content)
            with suppress(Failure):
                if saved := journal.read(path):
                    saved.finished_hands()
                    saved.current()

    def entries(save):
        lines = save.read_bytes().splitlines()[1:]
        return "\n".join(json.dumps(json.loads(line)["entry"]) for line in lines).encode()

    return feed, map(entries, SAVES.iterdir())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as corpus:
        os.environ["PEAR_UNO_HOME"] = home
        target = {f.__name__: f for f in (commands, guest, host, saves)}[sys.argv.pop(1)]
        feed, samples = target(record_a_hand())
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], feed)
        atheris.Fuzz()
