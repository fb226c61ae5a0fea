"""Coverage-guided fuzzing of the table's parsers, outside CI. It needs atheris.

python -m tests.fuzz.table commands|guest|host|results|saves -max_total_time=60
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
from msgspec.structs import replace

with atheris.instrument_imports(include=["pear_uno.fsm", "pear_uno.table", "pear_uno.room"]):
    from pear_uno.errors import Failure, Refusal
    from pear_uno.fsm.game import Game
    from pear_uno.fsm.record import Step
    from pear_uno.fsm.rules import make_rules
    from pear_uno.room import wire
    from pear_uno.room.deal.audit import Auditor
    from pear_uno.room.guest.vetting import vetted_scene
    from pear_uno.room.phones import phone_key
    from pear_uno.room.presenter import knocking_status
    from pear_uno.table.commands import Deal
    from pear_uno.table.log.entries import Revealed
    from pear_uno.table.log.fold import InvalidEntry, fold_all, standing_after
    from pear_uno.table.log.log import first_entry, state_after
    from pear_uno.table.log.signatures import check_results, is_genuine
    from pear_uno.table.plans import ResumePlan
    from pear_uno.table.saves.archive.opening import hands_to_replay
    from pear_uno.table.saves.saved_game import read_save
    from pear_uno.table.updates import RoomStatus, Scene
    from pear_uno.text import unique_name
    from pear_uno.ui.json_mode.writing import Transcript
    from pear_uno.ui.lines.typed import carry_out, read_move
    from pear_uno.ui.model.keyboard import Keyboard
    from pear_uno.ui.model.seat import Preferences
    from pear_uno.ui.words.reasons import explain

from tests.room.world import finish, quick_world
from tests.table.terminals import Terminal
from tests.virtual_time import threads_inline

SAMPLES = Path(__file__).parent.parent / "table"


class RecordedHand:
    """All that passed between a real host and one guest, who serves a phone."""

    def __init__(self):
        self.sent, self.received = [], []
        with threads_inline():
            trio.run(self._play, clock=trio.testing.MockClock(autojump_threshold=0))
        welcome, *later = (m for m in self.received if isinstance(m, wire.Welcome | wire.Append))
        self.states = [state_after(welcome.entries)]
        for message in later:
            self.states.append(fold_all(self.states[-1], message.entries))
        self.scored = next(state for state in self.states if state.stage == "scored")

    async def _play(self):
        async with trio.open_nursery() as nursery:
            world = quick_world(nursery, bots=1, rules=make_rules("flip", ["seven-zero"], cards=2))
            ann, bob = world.enter("ann"), world.enter("bob")
            world.tampers["bob"].incoming = lambda m, _: self.received.append(m) or m
            world.tampers["bob"].outgoing = lambda m, _: self.sent.append(m) or m
            phone = Terminal(nursery, bob.session.seat(b"tag", "pia"))
            await phone.until(lambda t: t.scene.seat is not None)
            ann.send(Deal())
            await finish(ann, bob, phone)
            self.identity = bob.session._peer.context.identity
            self.scenes = [scene for scene in bob.all(Scene) if scene.view]
            nursery.cancel_scope.cancel()

    def try_move(self, seat, move):
        state = self.states[-1]
        game = Game()
        game.start()
        game.deal(state.record(state.deal.seed).setup)
        game.move(Step(seat, move))


def show(scene, then=lambda seat: None):
    """To a script, as the JSON mode does."""

    async def main():
        keyboard = Keyboard(ResumePlan(), mock.Mock(), Preferences(), attended=False)
        lines = list(Transcript(keyboard).lines(keyboard.take(scene)))
        assert "\\u001b" not in json.dumps(lines)
        then(keyboard.holder)

    trio.run(main)


def commands(hand):
    def obey(text, seat):
        try:
            if move := read_move(text, seat):
                hand.try_move(seat.number, move)
            else:
                carry_out(text, seat, phones=mock.Mock())
        except Refusal as refusal:
            assert "\x1b" not in explain(refusal.reason)

    def feed(data):
        show(hand.scenes[0], lambda seat: obey(data.decode(errors="replace"), seat))

    lines = "play R7 ann uno|play W14 G|catch bob|colour G|timer 5|rules pear no-call|choose 1"
    return feed, lines.encode().split(b"|")


def guest(hand):
    """What a host does with a guest's message, and with a phone's."""
    standing = standing_after(hand.scored)
    genuine = [message for message in hand.sent if isinstance(message, wire.Testify)]

    def take(message):
        match message:
            case wire.FromPhone(tag, inner):
                assert phone_key(hand.identity.id, tag) not in hand.scored.peers
                take(inner)
            case wire.Hello(name) | wire.PhoneHello(name):
                assert "\x1b" not in unique_name(name, hand.scored.names)
            case wire.Testify(testimony):
                assert is_genuine(hand.identity.id, standing, testimony) == (message in genuine)
            case wire.Propose(move):
                for seat in range(4):
                    with suppress(Refusal):
                        hand.try_move(seat, move)

    def feed(data):
        wire.read_about(data)
        with suppress(wire.Junk):
            take(wire.decode(data))

    return feed, map(wire.encode, [*hand.sent, wire.About(b"table", "host")])


def host(hand):
    """The input is tried at the point of the real log where its first entry would fit."""
    before, me = {state.history.index + 1: state for state in hand.states}, hand.identity.id

    def append(entries, sent):
        ours = before.get(entries[0].index, hand.states[0])
        state, auditor = fold_all(ours, entries), Auditor(hand.identity)
        if isinstance(entries[-1].change, Revealed):
            check_results(state, ours)
            assert state.totals in (ours.totals, hand.states[-1].totals)
        views = {me: sent.view} | {phone_key(me, tag): view for tag, view in sent.phones.items()}
        for key, view in views.items():
            show(scene := vetted_scene(state, replace(sent, view=view), key))
            auditor.of(state).saw(scene)
        if state.stage == "revealed":
            auditor.judge(state)

    def feed(data):
        with suppress(wire.Junk, InvalidEntry):
            match wire.decode(data):
                case wire.Welcome(entries):
                    state_after(entries)
                case wire.Append(entries, sent) if entries and sent:
                    append(entries, sent)
                case wire.AskToSign(secrets):
                    signs = not Auditor(hand.identity).testify(hand.scored, secrets).objection
                    assert signs == (secrets == hand.states[-1].deal.secrets)
                case (wire.Knocked() as knocked) | wire.ToPhone(_, wire.Knocked() as knocked):
                    status = knocking_status(RoomStatus("", "knocking", 0), knocked, me)
                    assert "\x1b" not in status.host

    knocked = wire.ToPhone(b"tag", wire.Knocked("ann", table_is_full=False))
    return feed, map(wire.encode, [*hand.received, knocked])


def results(hand):
    """A summary that passes gives each person the points that were signed, or none at all."""
    ours = hand.states[-1]

    def feed(data):
        with suppress(wire.Junk, InvalidEntry):
            message = wire.decode(data)
            if isinstance(message, wire.Copy) and (theirs := state_after(message.entries)).room:
                check_results(theirs, ours)
                for person in (*theirs.players, *theirs.former):
                    signed = ours.person(person.key) if person.key else person
                    assert person.score in (0, signed and signed.score)

    return feed, [wire.encode(wire.Copy([first_entry(state)])) for state in (hand.scored, ours)]


def saves(_):
    """The input is bare entries, given checksums here, or nothing would get past them."""
    path = Path(os.environ["PEAR_UNO_HOME"]) / "fuzzed.jsonl"

    def feed(data):
        lines = [b'{"crc":%d,"entry":%s}\n' % (zlib.crc32(e), e) for e in data.splitlines()]
        for content in data, *(b'{"format":%d}\n' % n + b"".join(lines) for n in (1, 2, 3)):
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


TARGETS = {f.__name__: f for f in (commands, guest, host, results, saves)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as corpus:
        os.environ["PEAR_UNO_HOME"] = home
        feed, samples = TARGETS[sys.argv.pop(1)](RecordedHand())
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], feed)
        atheris.Fuzz()
