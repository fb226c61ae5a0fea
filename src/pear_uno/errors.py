"""The two errors that players read. Any other exception is our own mistake."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A command that was not carried out. Nothing changed, and the game goes on."""


class Failure(Exception):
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
