"""What a person asks of the host: moves, being ready, and talk.

A sender names nobody. The host knows who it is from the key that their link proved.
"""

import trio

from pear_uno.errors import Refusal
from pear_uno.room import reasons, wire
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.table import commands
from pear_uno.text import chat_line


class Requests:
    """Turns one person's commands into messages, within the rates that a host allows."""

    def __init__(self) -> None:
        self._messages, self._chat = wire.message_rate(), wire.chat_rate()

    def message_for(self, command: commands.PlayerCommand) -> wire.Request:
        message: wire.Request
        match command:
            case commands.Act(_, move, stamp):
                assert stamp, "the presenter gives every move one"
                message = wire.Propose(move, stamp)
            case commands.Back():
                message = wire.Return()
            case commands.Say(text):
                message = wire.Chat(chat_line(text))
            case commands.React(reaction):
                message = wire.ReactMessage(reaction)
            case commands.Nudge():
                message = wire.NudgeMessage()
            case commands.Ready(on):
                message = wire.ReadyMessage(on)
        if not is_within(self._chat, message):
            raise Refusal(reasons.ChattingTooFast())
        if not self._messages.spend(trio.current_time()):
            raise Refusal(reasons.TooManyCommands())
        return message

    def refund(self) -> None:
        """A move that is accepted does not count against the rate."""
        self._messages.refund()


def is_within(chat_rate: RateLimit, request: wire.Request) -> bool:
    """To be ready costs nothing, so the rate never holds up a deal. Taking it back does cost."""
    is_chatter = isinstance(request, wire.TalkMessage) or request == wire.ReadyMessage(False)
    return not is_chatter or chat_rate.spend(trio.current_time())
