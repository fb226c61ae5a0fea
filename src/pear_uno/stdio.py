"""Standard input and output, made to behave alike on every system.

Input that cannot be read has ended. Output whose reader has gone raises `BrokenPipeError`, and
output that cannot be written for any other cause is a `Failure`.
"""

import errno
import io
import os
import sys
from typing import Any, TextIO

from pear_uno.errors import Failure, Reason


class CannotWriteOutput(Reason):
    cause: str


def prepare() -> None:
    """Call it before anything is printed or any file is opened."""
    # A stream that was closed is None. In this order, each null device gets the closed one's
    # number, which would otherwise go to a save or a socket.
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)
            setattr(sys, name, os.fdopen(null, mode, encoding="utf-8", closefd=False))
    if not is_terminal(0):
        sys.stdin = open_input()
    if not is_terminal(1):
        sys.stdout = open_output(sys.stdout)
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding=_encoding(stream), errors=errors)


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32":  # There `isatty` is true of the null device too.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def open_input() -> TextIO:
    """Another file on standard input. Closing it leaves that open."""
    descriptor = sys.stdin.fileno()
    if is_terminal(descriptor):  # Only `open` knows how to read Windows' console.
        return open(descriptor, encoding="utf-8-sig", errors="replace", closefd=False)
    raw = _Input(descriptor, "r", closefd=False)
    return io.TextIOWrapper(io.BufferedReader(raw), "utf-8-sig", "replace")


def open_output(stream: TextIO) -> TextIO:
    """Another file on standard output or error. Closing it leaves that open."""
    descriptor, encoding = stream.fileno(), _encoding(stream)
    if is_terminal(descriptor):
        return open(descriptor, "w", encoding=encoding, errors="replace", closefd=False)
    raw = _Output(descriptor, "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, "replace")


def _encoding(stream: TextIO) -> str:
    """Python gives a pipe on Windows the ANSI code page, which lacks most of the world's names."""
    return "utf-8" if sys.platform == "win32" else stream.encoding


class _Input(io.FileIO):
    def readinto(self, buffer: Any) -> int:
        try:
            return super().readinto(buffer)
        except OSError:  # nohup, for one, leaves an input that is open only for writing.
            return 0


class _Output(io.FileIO):
    _has_failed = False

    def write(self, data: Any) -> int:
        if self._has_failed:  # Python flushes once more at exit, and would print a second error.
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says it.
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise Failure(CannotWriteOutput(str(error.strerror))) from None
