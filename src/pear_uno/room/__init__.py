"""A table shared by several peers, as one replicated log."""
