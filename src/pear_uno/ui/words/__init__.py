"""The sentences that front ends share, each made whole, in each language."""
