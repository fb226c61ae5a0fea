"""The sentences of the plain mode, and the words that it understands."""
