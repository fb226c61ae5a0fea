"""The games. Synchronous: no I/O, no clock and no global randomness."""
