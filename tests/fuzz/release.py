"""Coverage-guided fuzzing of what a seeder or a user can hand to a release, outside CI.

It needs atheris: python -m tests.fuzz.release manifest|messages|link -max_total_time=60
"""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import atheris
import msgspec

with atheris.instrument_imports(include=["pear_uno.release", "packaging"]):
    from pear_uno.errors import Refusal
    from pear_uno.release import manifest, protocol
    from pear_uno.release.link import format_link, parse_link
    from pear_uno.release.manifest import SIZE_LIMIT, Manifest, Untrusted, open_release
    from pear_uno.release.protocol import GetPiece, ListReleases, NoMore, Offer, Piece

KEY = bytes(32).hex()


def manifests():
    """As if the publisher signed anything: no mutation would get past a real signature."""
    mock.patch.object(manifest, "verify", lambda *_: True).start()

    def feed(data):
        with suppress(Untrusted):
            release = open_release(bytes(64) + data, KEY)
            assert re.fullmatch(r"[0-9][0-9a-z.+!]* for [0-9a-z_-]+", str(release))
            assert 0 < release.size <= SIZE_LIMIT
            assert len(release.hashes) == 32 * len(release.pieces)

    names = [("1.0", "linux-x86_64"), ("1!2.0-rc1.post2.dev3+a.1", "Darwin-aarch64")]
    return feed, [msgspec.msgpack.encode(Manifest(*pair, 5, bytes(32))) for pair in names]


def messages():
    def feed(data):
        try:
            message = protocol.decode(data)
        except Untrusted:
            return
        assert protocol.decode(protocol.encode(message)) == message

    kinds = [ListReleases(), GetPiece("ab", 300), Offer(bytes(70)), Piece(b"x"), NoMore()]
    return feed, list(map(protocol.encode, kinds))


def links():
    def feed(data):
        text = data.decode(errors="surrogateescape")
        with suppress(Refusal):
            assert format_link(parse_link(text)) in "".join(text.split()).lower()

    return feed, [format_link(KEY).encode(), b"<pear://keet>"]


TARGETS = {"manifest": manifests, "messages": messages, "link": links}

if __name__ == "__main__":
    feed, seeds = TARGETS[sys.argv[1]]()
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], atheris.instrument_func(feed))
        atheris.Fuzz()
