"""How a hand outlives its host, while no one's files can open the deck.

The host encrypts the deal's secrets under a fresh key, and logs the result, the box. It splits the
key with Shamir's scheme (SLIP-39), so that a majority of the voters, and at least two, can rebuild
it. Each share is logged too, encrypted to its voter (HPKE, RFC 9180). So a voter who missed the
deal gets their share with the log, and can read no other.
"""

import secrets
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import combinations

import msgspec
import shamir_mnemonic as shamir
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pear_uno.swarm.keys import Identity
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.state import DealState, Key, KeyShares, TableState

_NONCE = bytes(12)  # Each key encrypts one box only.
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)


def new_deck_key() -> bytes:
    return secrets.token_bytes(16)


def seal_box(deal_secrets: Secrets, key: bytes) -> bytes:
    return AESGCM(key).encrypt(_NONCE, msgspec.msgpack.encode(deal_secrets), None)


def open_box(deal: DealState, key: bytes | None) -> Secrets | None:
    """None unless the key opens it, and it holds the secrets that everyone committed to."""
    with suppress(InvalidTag, ValueError):
        opened = msgspec.msgpack.decode(
            AESGCM(key or b"").decrypt(_NONCE, deal.box, None), type=Secrets
        )
        if opened.commitments == (deal.commitment, deal.commitments):
            return opened
    return None


def shares_needed(voters: Collection[Key]) -> int:
    return max(len(voters) // 2 + 1, 2)


def share_holders(state: TableState, voters: Iterable[Key]) -> dict[Key, bytes]:
    """Their public keys. A voter from a save of format 1 has none until they come back."""
    people = ((voter, state.person(voter)) for voter in voters)
    return {voter: person.share_key for voter, person in people if person and person.share_key}


def split_key(key: bytes, state: TableState, voters: Collection[Key]) -> KeyShares | None:
    """None if there are too few to share it among."""
    holders, needed = share_holders(state, voters), shares_needed(voters)
    if len(holders) < needed:
        return None
    # The key is random already, so SLIP-39's slow passphrase step is left out.
    secret = shamir.EncryptedMasterSecret(0, True, 0, key)
    (shares,) = shamir.split_ems(1, [(needed, len(holders))], secret)
    return {
        voter: _encrypt_share(share.mnemonic(), public, state.deal.commitment or b"")
        for (voter, public), share in zip(holders.items(), shares, strict=True)
    }


def rebuild_key(deal: DealState, shares: Collection[str]) -> bytes | None:
    """Each set of shares is tried, so that one false share does not lose the deck."""
    for size in range(2, len(shares) + 1):
        for some in combinations(shares, size):
            with suppress(shamir.MnemonicError):
                key: bytes = shamir.recover_ems(shamir.decode_mnemonics(some)).ciphertext
                if open_box(deal, key):
                    return key
    return None


def share_key(identity: Identity) -> bytes:
    return _private_key(identity).public_key().public_bytes_raw()


def read_share(identity: Identity, share: bytes | None, deal: bytes | None) -> str | None:
    with suppress(InvalidTag, ValueError):
        return _SUITE.decrypt(share or b"", _private_key(identity), deal).decode()
    return None


def _encrypt_share(share: str, public: bytes, deal: bytes) -> bytes:
    try:
        return _SUITE.encrypt(share.encode(), X25519PublicKey.from_public_bytes(public), deal)
    except ValueError:  # A voter who gave a worthless public key loses only their own share.
        return b""


def _private_key(identity: Identity) -> X25519PrivateKey:
    derive = HKDF(SHA256(), 32, None, b"pear-uno share key").derive
    return X25519PrivateKey.from_private_bytes(derive(identity.private_key.private_bytes_raw()))
