"""A changed program. It sends well-formed messages and announcements with a field changed."""

from msgspec import Struct
from msgspec.structs import replace

from pear_uno.room import wire
from tests.room.tampering import Tamper

NUMBERS = (0, 1, 2, 400, 2**16, 2**35 - 1, 2**36 - 1, 2**62 - 1)


class Liar(Tamper):
    def __init__(self, rng, counts):
        super().__init__(outgoing=self._message)
        self.about = self._about
        self.rate = 0.0
        self._rng, self._counts = rng, counts

    def _message(self, message, link):
        return self._lie(message, wire.decode)

    def _about(self, about):
        return self._lie(about, wire.read_about)

    def _lie(self, truth, read):
        for _ in range(5 if self._rng.random() < self.rate else 0):
            lie = self._changed(truth)
            try:
                if lie != truth and read(wire.encode(lie)) == lie:
                    self._counts["lies"] += 1
                    return lie
            except (wire.Junk, OverflowError):
                pass
        return truth

    def _changed(self, value):
        """One leaf, anywhere in it."""
        rng = self._rng
        match value:
            case Struct() if value.__struct_fields__:
                field = rng.choice(value.__struct_fields__)
                return replace(value, **{field: self._changed(getattr(value, field))})
            case list() | tuple() if value:
                place, items = rng.randrange(len(value)), list(value)
                changes = [], [items[place]] * 2, *[[self._changed(items[place])]] * 4
                items[place : place + 1] = rng.choice(changes)
                return type(value)(items)
            case dict() if value:
                key = rng.choice(list(value))
                rest = {other: value[other] for other in value if other != key}
                return rng.choice([rest, rest | {key: self._changed(value[key])}])
            case bool():
                return not value
            case int():
                return rng.choice([value - 1, value + 1, value + 400, rng.choice(NUMBERS)])
            case float():
                return rng.choice([0.0, value + 1e6, float("inf")])
            case bytes():
                return rng.randbytes(len(value))
            case str() if value:
                return rng.choice([value[::-1], "host", "electing", "left", "scored", "lobby"])
        return None
