"""The `hard` level: it reads the hidden hands from the events, and a network weighs its moves."""
