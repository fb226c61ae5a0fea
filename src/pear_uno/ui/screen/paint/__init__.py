"""The grid of cells, and what is painted on it. Knows no game in progress."""
