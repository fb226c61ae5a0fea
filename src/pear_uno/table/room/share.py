"""A guest's part in one shuffle."""

import secrets

from pear_uno.fsm.rules import Seat
from pear_uno.table.proof import Seals, make_seal
from pear_uno.table.room import wire


class Share:
    def __init__(self, pledge: bytes, seat: Seat) -> None:
        self.seals: Seals | None = None  # All that were fixed when we revealed ours.
        self._seat = seat
        self._secret = secrets.token_bytes(32)
        self._seal = make_seal(pledge, seat, self._secret)

    def answer(self, seals: Seals | None) -> wire.Seal | wire.Reveal | None:
        if seals is None:
            return wire.Seal(self._seal)
        if self.seals is None and seals.get(self._seat) == self._seal:
            self.seals = seals
        return wire.Reveal(self._secret) if self.seals else None
