"""The two errors that players read. Any other exception is our own mistake."""


class Refusal(Exception):
    """A command that was not carried out. Nothing changed, and the game goes on."""


class Failure(Exception):
    """The program cannot do what it was started for. One line says why."""
