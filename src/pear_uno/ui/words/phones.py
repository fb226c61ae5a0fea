"""What the terminal and the phones say about playing from a phone."""

from pear_uno.ui import reasons
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences, all_of


def how_to_join() -> str:
    return _("Scan the code with a phone on the same Wi-Fi, or type the address in its browser.")


def how_to_move_own_hand() -> str:
    return _("To play your own hand on a phone, scan the code and choose your own name.")


def _phones_on(reason: reasons.PhonesOn) -> str:
    if reason.tunnel_target:
        text = _("Phones can join at {url} while your tunnel leads to {target}")
    else:
        text = _("Phones can join at {url}")
    return text.format(url=reason.url, target=reason.tunnel_target)


def _no_phone_yet(reason: reasons.NoPhoneYet) -> str:
    if reason.tunnel_target:
        text = _("No phone yet. Check that your tunnel is running, and leads to {target}")
        return text.format(target=reason.tunnel_target)
    if reason.is_loopback:
        return _(
            "Only a browser on this computer can reach this address."
            " Join a Wi-Fi, and leave out --network local"
        )
    return _(
        "No phone yet. Put it on this computer's Wi-Fi, and let pear-uno through the firewall."
        " If the phone asks about nearby devices, allow it."
        " A guest Wi-Fi may keep devices apart: use a phone's hotspot for both"
    )


def _asks_for_seat(reason: reasons.PhoneAsksForSeat) -> str:
    if reason.is_own_hand:
        text = _("A phone that shows {check} asks to play your hand")
    else:
        text = _("A phone that shows {check} asks for {name}'s seat")
    return text.format(check=reason.check, name=reason.name)


SENTENCES: Sentences = {
    reasons.PhonesOn: _phones_on,
    reasons.PhonesOff: N_("Phones are off. Their seats and points wait"),
    reasons.PlayedOnPhones: lambda reason: _(
        "Phones are off. To let {names} back in, press j or type phones on"
    ).format(names=all_of(reason.names)),
    reasons.NoPhoneYet: _no_phone_yet,
    reasons.PhoneAsksForSeat: _asks_for_seat,
    reasons.HandIsOnPhone: N_("Your hand is on your phone"),
    reasons.HandIsBack: N_("Your hand is back on this computer"),
    reasons.HandIsNotOnPhone: N_("Your hand is not on a phone"),
    reasons.CannotServePhones: N_("Can't listen for phones on {address}: {cause}"),
    reasons.BadPhoneUrl: N_(
        "'{typed}' is not a tunnel's address; give one like https://example.org, with no path"
    ),
    reasons.SeatAlreadyAskedFor: N_("Another phone is asking for {name}'s seat"),
    reasons.SeatIsElsewhere: N_(
        "{name}'s seat and points are on {server}'s computer."
        " Scan the code there, or choose another name to start afresh"
    ),
    reasons.SeatNotGiven: N_("You were not given {name}'s seat"),
    reasons.SeatMovedAway: N_("Your seat is now on another device"),
    reasons.YouLeft: N_("You have left the table. Your points wait for you"),
    reasons.ComputerLeft: N_("The computer has left the room. Your seat and points wait for it"),
}
