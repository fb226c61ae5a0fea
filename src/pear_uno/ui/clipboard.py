"""Copying: through the terminal, which works over SSH too, and through the system's clipboard."""

import os
from base64 import b64encode

import trio

_PATIENCE = 2.0  # For the system's own program, such as pbcopy or xclip.


def copy_sequence(text: str) -> str:
    """OSC 52. A terminal that does not allow it says nothing, so show the text as well."""
    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"


async def copy_to_system(text: str) -> bool:
    """True only if the player's own clipboard is known to hold the text now."""
    if "SSH_CONNECTION" in os.environ:  # This machine's clipboard is not theirs.
        return False
    with trio.move_on_after(_PATIENCE):
        return await trio.to_thread.run_sync(_copy_and_check, text, abandon_on_cancel=True)
    return False


def _copy_and_check(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
        return pyperclip.paste() == text
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
