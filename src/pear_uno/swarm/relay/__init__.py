"""Relays: the ephemeral-event subset of Nostr's NIP-01, as a client and as a server."""
