"""Table talk: chat, reactions and nudges. The host passes them on, and no log keeps them.

A sender names nobody. The host adds who spoke, from the key that their link proved, and whom a
nudge is for, from whom the table is waiting for.
"""

import math
from collections.abc import Callable

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room import reasons, wire
from pear_uno.room.host.guest_list import GuestList
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.status import PeerId
from pear_uno.table import commands
from pear_uno.table.table import Table
from pear_uno.table.updates import NUDGE_AFTER, Nudged, Reacted, Said, Scene, Talk
from pear_uno.text import chat_line, clean, clean_name


def message_for(
    command: commands.TalkCommand, rate: RateLimit
) -> wire.TalkMessage | wire.ReadyMessage:
    """What our player wants to say. Refused if they have been saying too much."""
    message: wire.TalkMessage | wire.ReadyMessage
    match command:
        case commands.Say(text):
            message = wire.Chat(chat_line(text))
        case commands.React(reaction):
            message = wire.ReactMessage(reaction)
        case commands.Nudge():
            message = wire.NudgeMessage()
        case commands.Ready(on):
            message = wire.ReadyMessage(on)
    if not is_within(rate, message):
        raise Refusal(reasons.ChattingTooFast())
    return message


def is_within(rate: RateLimit, message: wire.TalkMessage | wire.ReadyMessage) -> bool:
    """To be ready costs nothing, so the rate never holds up a deal. Taking it back does cost."""
    return message == wire.ReadyMessage(True) or rate.spend(trio.current_time())


def update_for(message: wire.TalkMessage) -> Talk:
    """What the host passed on, made safe to show."""
    name = clean_name(message.name)
    match message:
        case wire.Chat(text):
            return Said(name, clean(text))
        case wire.ReactMessage(reaction):
            return Reacted(name, reaction)
        case wire.NudgeMessage(_, targets):
            return Nudged(name, tuple(map(clean_name, targets)))


class TableTalk:
    """The host's part."""

    def __init__(
        self,
        table: Table,
        guests: GuestList,
        scene_for: Callable[[PeerId], Scene | None],
        tell: Callable[[Talk], None],
    ) -> None:
        self._table, self._guests = table, guests
        self._scene_for, self._tell = scene_for, tell
        self._nudged_at = -math.inf

    def pass_on(self, speaker: PeerId, message: wire.TalkMessage) -> None:
        names, seat = self._table.state.names, self._table.state.seat_of(speaker)
        if isinstance(message, wire.Chat):
            if not clean(message.text):
                return
        elif isinstance(message, wire.NudgeMessage):
            message = wire.NudgeMessage(targets=tuple(names[slow] for slow in self._nudge(speaker)))
        name = self._guests.linked[speaker].name if seat is None else names[seat]
        message = replace(message, name=name)
        self._tell(update_for(message))
        for guest in self._guests.inside:
            guest.link.send(message)

    def _nudge(self, speaker: PeerId) -> tuple[SeatNumber, ...]:
        """The table has one cooldown for nudges, so several people cannot nudge at once."""
        scene, now = self._scene_for(speaker), trio.current_time()
        if scene and scene.seat is None:
            raise Refusal(reasons.Watching())
        if not (scene and scene.to_nudge):
            raise Refusal(reasons.NobodyToNudge())
        if now < max(self._table.last_move_at, self._nudged_at) + NUDGE_AFTER:
            raise Refusal(reasons.TooSoonToNudge(round(NUDGE_AFTER)))
        self._nudged_at = now
        return scene.to_nudge
