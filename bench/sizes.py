"""`make bench-tiny` runs every benchmark once at a tiny size, to show that it still works."""

import os

IS_TINY = bool(os.environ.get("BENCH_TINY"))


def sized(full, tiny):
    return tiny if IS_TINY else full
