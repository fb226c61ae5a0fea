"""Copying, by asking the terminal to. That works over SSH too, and needs no other program."""

from base64 import b64encode


def copy_sequence(text: str) -> str:
    """OSC 52. A terminal that does not allow it says nothing, so show the text as well."""
    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"
