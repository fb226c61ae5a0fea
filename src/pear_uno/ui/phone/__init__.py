"""Playing from a browser. Start at `phones.py`, which the front ends at the terminal hold."""
