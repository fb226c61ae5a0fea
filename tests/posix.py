"""On Windows, a test is skipped where it reaches for something that only POSIX has.

Only the tests' own code counts. If the program or a library reaches for one, the test fails.
"""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"

_MODULES = {"fcntl", "pty", "resource", "termios"}
_ATTRIBUTES = {
    "os": {"fork", "geteuid", "getpriority", "killpg", "mkfifo", "openpty"},
    "signal": {"SIGCONT", "SIGHUP", "SIGKILL", "SIGQUIT", "SIGSTOP", "SIGXFSZ"},
}


def needs_posix(what):
    """For a helper or a test to call, when it needs more than one of the names above."""
    if WINDOWS:
        pytest.skip(f"needs POSIX: {what}")


@contextmanager
def skipping_what_windows_lacks():
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name in _MODULES and _raised_by_a_test(error):
            needs_posix(error.name)
        raise
    except AttributeError as error:
        module = getattr(error.obj, "__name__", None)
        if error.name in _ATTRIBUTES.get(module, ()) and _raised_by_a_test(error):
            needs_posix(f"{module}.{error.name}")
        raise


def _raised_by_a_test(error):
    raised_in = pytest.ExceptionInfo.from_exception(error).traceback[-1].path
    return Path(raised_in).is_relative_to(Path(__file__).parent)
