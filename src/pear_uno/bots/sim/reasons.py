"""Why a tournament is refused."""

from pear_uno.errors import Reason


class NoSuchBot(Reason):
    typed: str
    known: tuple[str, ...]


class TooFewBots(Reason): ...


class TooManyBots(Reason):
    named: int
    players: int
