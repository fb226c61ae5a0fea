"""How the peers of a table agree on one host and one log."""
