"""How fast a guest may talk. The guest keeps within it, and the host drops one that does not."""

from dataclasses import dataclass


@dataclass
class Allowance:
    burst: float
    per_second: float
    _spent: float = 0.0
    _at: float = 0.0

    def spend(self, now: float) -> bool:
        self._spent = max(self._spent - (now - self._at) * self.per_second, 0)
        self._at = now
        if self._spent + 1 > self.burst:
            return False
        self._spent += 1
        return True

    def refund(self) -> None:
        """A move that was made costs nothing, so a quick bot is never too quick."""
        self._spent = max(self._spent - 1, 0)


def for_messages(slack: int = 1) -> Allowance:
    """The host allows some slack, since a network delivers in bunches."""
    return Allowance(30 * slack, 10 * slack)


def for_chat(slack: int = 1) -> Allowance:
    return Allowance(5 * slack, 1 * slack)
