"""The simulator: bots at a table with no chart, clock or screen, on the same card logic."""
