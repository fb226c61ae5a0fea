"""TEMPORARY: import from `pear_uno.table.log.pairs`."""

from pear_uno.table.log.pairs import named_pairs, pairs_of

__all__ = ["named_pairs", "pairs_of"]
