"""Makes the weights of `hard`, with the game's own rules, features and rivals. Needs numpy."""

import os

# The matrices are small, and each core has a process of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
