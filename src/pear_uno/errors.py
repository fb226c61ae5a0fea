"""The two errors that players read, and the reasons they carry. Any other exception is a bug."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Reason(Struct, array_like=True, tag=_snake_case):
    """Why something was refused or failed, or what a notice is about.

    A reason holds facts and no words. `ui/words` makes its sentence, in the reader's language.
    """

    @property
    def code(self) -> str:
        """Its name in the JSON mode: `NotYourTurn` is `not_your_turn`."""
        return _snake_case(type(self).__name__)


class Problem(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Refusal(Problem):
    """A command that was not carried out. Nothing changed, and the game goes on."""


class Failure(Problem):
    """The program cannot do what it was started for. One line says why."""


@contextmanager
def ungrouped() -> Iterator[None]:
    """Nurseries wrap errors in groups. Unwrap those that are no crash, for a plain `except`."""
    try:
        yield
    except ExceptionGroup as group:
        if group.split((Failure, Refusal, BrokenPipeError))[1]:
            raise
        error: Exception = group
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        raise error from None
