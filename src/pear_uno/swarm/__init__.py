"""Finds the other peers of a room and gives private, reliable links to them. Knows no cards."""
