import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from pear_uno.release.manifest import PIECE_SIZE, SIZE_LIMIT, Untrusted
from pear_uno.release.protocol import GetPiece, ListReleases, NoMore, Offer, Piece, decode, encode
from pear_uno.swarm.transport.link import MESSAGE_LIMIT
from tests.release.values import ANY_VALUE

KINDS = (ListReleases, GetPiece, Offer, Piece, NoMore)
MESSAGES = st.one_of(
    st.sampled_from([ListReleases(), NoMore()]),
    st.builds(GetPiece, st.text(), st.integers(-(2**63), 2**64 - 1)),
    st.builds(Offer, st.binary()),
    st.builds(Piece, st.binary()),
)
TAGGED = st.builds(
    lambda kind, fields: msgspec.msgpack.encode([kind.__name__, *fields]),
    st.sampled_from(KINDS),
    st.lists(ANY_VALUE, max_size=3),
)


@given(MESSAGES)
def test_a_message_arrives_as_it_was_sent(message):
    assert decode(encode(message)) == message


@given(st.binary() | TAGGED)
@example(b"\x92\xa6NoMore" + b"\x91" * 200_000)
@example(b"\x93\xa8GetPiece\xa1\xff\x00")
def test_any_bytes_are_refused_or_are_a_well_typed_message(data):
    try:
        message = decode(data)
    except Untrusted:
        return
    assert type(message) in KINDS
    for field in msgspec.structs.fields(message):
        assert type(getattr(message, field.name)) is field.type


def test_the_largest_messages_fit_on_a_link(author):
    hashes = bytes(32 * SIZE_LIMIT // PIECE_SIZE)
    largest = author.sign("1" * 40, platform="x" * 40, size=SIZE_LIMIT, hashes=hashes)
    for message in (Offer(largest), Piece(bytes(PIECE_SIZE))):
        assert len(encode(message)) <= MESSAGE_LIMIT
