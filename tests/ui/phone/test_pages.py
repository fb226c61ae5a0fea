"""What the pages hold. tests/browser/ looks at them."""

import re

from msgspec.structs import replace

from pear_uno.fsm.moves import Play
from pear_uno.fsm.record import Step
from pear_uno.ui.phone.draw.cards import art
from pear_uno.ui.phone.draw.page import frame
from tests.ui.phone.browser import Page
from tests.ui.phone.stills import Still


def page_of(still):
    return Page(frame(still.phone, "x"))


def test_every_face_and_colour_has_its_picture():
    assert set(re.findall(r'href="#(.+?)"', art())) <= set(re.findall(r'id="(.+?)"', art()))


async def test_cards_are_buttons_named_as_the_plain_mode_says_them():
    page = page_of(Still(players=2, cards=3).play(deck="R7 G10 W14 B1 B2 B3 R1"))
    held = [button for button in page.buttons if button["value"].startswith("play ")]
    assert [button["aria-label"] for button in held] == ["Red 7", "Green Skip", "Wild +4"]
    assert page.cards("fits") == ["R7", "W14"]


async def test_nothing_shows_that_somebody_forgot_to_call(autojump_clock):
    """The two tables differ only in whether the window for a catch is still open."""
    still = Still(players=3, cards=2).play(deck="R1 R2 R3 R4 R5 R6 R7")
    still.move(Step(1, Play("R1", uno=True)), Step(2, Play("R3")))
    scene = still.phone.seat.scene
    assert scene.view.exposed == 2
    forgot = frame(still.phone, "x")
    still.tell(replace(scene, phase="turn", view=replace(scene.view, exposed=None, legal=())))
    assert frame(still.phone, "x") == forgot
