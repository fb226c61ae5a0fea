"""Why the network could not be set up."""

from pear_uno.errors import Reason


class UnknownScope(Reason):
    typed: str


class BadDhtNode(Reason):
    typed: str


class BadRelayUrl(Reason):
    typed: str


class TooManyRelays(Reason):
    count: int
    limit: int


class NoUdpPort(Reason):
    error: str  # In the system's words.


class UnknownListenHost(Reason):
    host: str


class CannotListen(Reason):
    host: str
    port: int
    error: str  # In the system's words.
