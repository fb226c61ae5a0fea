"""What `hard` would play in the place of a person, and why."""

# TEMPORARY: all below.
from pear_uno.bots.advice import hints
from pear_uno.bots.advice.hints import Advice as Advice


def hint(position):
    return hints.hint(position[0], position[1])


def review(record, in_match=False):
    return hints.review(record)
