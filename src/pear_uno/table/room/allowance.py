"""How fast a player may talk. Each keeps within it, and a listener allows some slack, since a
network delivers in bunches."""

from pear_uno.swarm.rate_limit import RateLimit


def for_messages(slack: int = 1) -> RateLimit:
    """A move that was made is refunded, so a quick bot is never too quick."""
    return RateLimit(30 * slack, 0.1 / slack)


def for_chat(slack: int = 1) -> RateLimit:
    return RateLimit(5 * slack, 1 / slack)
