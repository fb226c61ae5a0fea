"""Rooms that are listed on the LAN."""

from pear_uno.swarm.listing import Listing
from pear_uno.ui.words.language import _, ngettext


def about_listing(listing: Listing) -> str:
    if listing.locked:
        text = ngettext(
            "Hosted by {name}, with {count} person and a password",
            "Hosted by {name}, with {count} people and a password",
            listing.people,
        )
    else:
        text = ngettext(
            "Hosted by {name}, with {count} person",
            "Hosted by {name}, with {count} people",
            listing.people,
        )
    return text.format(name=listing.host, count=listing.people)


def none_listed() -> str:
    return _("No room is listed on this network. A host lists one with --list.")
