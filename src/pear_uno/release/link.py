"""A pear-uno:// link: a publisher's public key, and a checksum that catches a slip in copying."""

import base64
import hashlib

from pear_uno.errors import Refusal
from pear_uno.release import reasons

Publisher = str  # An Ed25519 public key, in hex.

SCHEME = "pear-uno://"
_KEY_SIZE = 32
_WRAPPING = "\"'`<>()[]“”‘’.,;/"  # What chat programs and sentences put around a link.


def format_link(publisher: Publisher) -> str:
    key = bytes.fromhex(publisher)
    return SCHEME + base64.b32encode(key + hashlib.sha256(key).digest()[:3]).decode().lower()


def parse_link(text: str) -> Publisher:
    link = "".join(text.split()).strip(_WRAPPING).lower()
    if link.startswith("pear://"):
        raise Refusal(reasons.PearRuntimeLink(SCHEME))
    if not link.startswith(SCHEME):
        raise Refusal(reasons.NotAReleaseLink(SCHEME))
    try:
        publisher = base64.b32decode(link.removeprefix(SCHEME).upper())[:_KEY_SIZE].hex()
    except ValueError:
        publisher = ""
    if len(publisher) != 2 * _KEY_SIZE or format_link(publisher) != link:
        raise Refusal(reasons.LinkMistyped())
    return publisher
