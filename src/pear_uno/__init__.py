"""UNO and War in the terminal, peer to peer."""

__version__ = "0.3.0"
