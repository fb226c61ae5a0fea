"""Makes up for what Wine does unlike Windows. It is the `sitecustomize` of Wine's Python."""

import functools
import os
import socket
import sys
from importlib import _bootstrap_external as importing

# Under Wine a `stat` is a dozen calls to its server, and importing repeats each several times.
importing._path_stat = functools.cache(importing._path_stat)

# Unlike Windows, Linux gives no multicast to a socket that is bound to 127.0.0.1.
bind = socket.socket.bind
socket.socket.bind = lambda s, to: bind(s, ("", to[1]) if to == ("127.0.0.1", 21780) else to)

# Wine's console neither draws escape codes nor sends them for arrows.
if tty := os.environ.pop("WINE_TTY", ""):
    sys.stdout = open("Z:" + tty, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    sys.stdout.isatty = lambda: True
    from urwid.display import _win32, raw

    raw.Screen._detect_terminal_modes = lambda _: None  # The replies would arrive as keys.
    KEYS = {33: "5~", 34: "6~", 35: "F", 36: "H", 37: "D", 38: "A", 39: "C", 40: "B", 46: "3~"}

    def read_as_vt(handle, records, _, count, read=_win32.ReadConsoleInputW):
        ok = read(handle, records, 1, count)
        key = records[0].Event.KeyEvent
        if ok and records[0].EventType == 1 and key.bKeyDown and key.wVirtualKeyCode in KEYS:
            for index, char in enumerate("\x1b[" + KEYS[key.wVirtualKeyCode]):
                records[index] = records[0]
                records[index].Event.KeyEvent.uChar.UnicodeChar = char
                count._obj.value = index + 1
        return ok

    _win32.ReadConsoleInputW = read_as_vt
