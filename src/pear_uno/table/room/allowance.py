"""How fast a player may talk. Each keeps within it, and a listener allows some slack, since a
network delivers in bunches."""

from pear_uno.swarm.budget import Budget


def for_messages(slack: int = 1) -> Budget:
    """A move that was made is refunded, so a quick bot is never too quick."""
    return Budget(30 * slack, 0.1 / slack)


def for_chat(slack: int = 1) -> Budget:
    return Budget(5 * slack, 1 / slack)
