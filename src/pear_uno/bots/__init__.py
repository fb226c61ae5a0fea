"""Bots: each move depends only on a seat's view, the public events and a `Random`."""
