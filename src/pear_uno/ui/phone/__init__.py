"""Playing from a browser. `phones.py` is all that the other front ends import."""
