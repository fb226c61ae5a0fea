"""Every kind of page, at every size, as Chromium lays it out."""

from pathlib import Path

import pytest
import trio

from pear_uno.ui.words.language import speaking
from tests.browser.chromium import DESKTOP, LANDSCAPE, PHONE, SMALL, show_still
from tests.ui.phone.stills import NAMES_OF_STILLS, still_page

pytestmark = pytest.mark.browser

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
CROWDED = "ten-longest", "two-25-cards", "challenge", "flip-dark", "mercy-stack", "swap", "lost"

# The buttons of which a finger could not reach 24 pixels square, or whose words spill out.
UNUSABLE = """() => [...document.querySelectorAll("button")].filter((button) => {
  if (button.closest("[inert], .veil, :disabled")) return false;
  button.scrollIntoView({ block: "nearest" });
  const box = button.getBoundingClientRect();
  let hits = 0;
  for (let x = box.left + 2; x < box.right; x += 6)
    for (let y = box.top + 2; y < box.bottom; y += 6)
      hits += document.elementFromPoint(x, y)?.closest("button") === button;
  return hits < 16 || (button.matches(".button") && button.scrollWidth > button.clientWidth);
}).map((button) => button.value)"""


def pages_in(language, names):
    async def draw():
        with speaking(language):
            return {name: still_page(name) for name in names}

    return trio.run(draw)


def test_axe_finds_nothing(open_page):
    page, found = open_page(reduced_motion="reduce"), {}
    page.add_init_script(path=AXE)
    for name, html in pages_in("en", NAMES_OF_STILLS).items():
        show_still(page, html)
        for violation in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
            found[name, violation["id"]] = [node["html"][:90] for node in violation["nodes"]]
    assert found == {}


@pytest.mark.parametrize("size", [PHONE, SMALL, LANDSCAPE, DESKTOP], ids=str)
def test_every_button_can_be_tapped_on_the_most_crowded_pages(open_page, size):
    page = open_page(size, reduced_motion="reduce")
    for name, html in pages_in("es", CROWDED).items():
        show_still(page, html)
        assert page.evaluate(UNUSABLE) == [], name
        assert page.evaluate("document.getAnimations().length") == 0, name


def test_25_cards_fit_a_phone_without_scrolling(open_page):
    page = open_page(reduced_motion="reduce")
    show_still(page, pages_in("en", ["two-25-cards"])["two-25-cards"])
    hand = page.locator("#hand").bounding_box()
    boxes = [card.bounding_box() for card in page.locator("#hand button").all()]
    assert len(boxes) == 25 and min(box["width"] for box in boxes) >= 48
    assert max(box["y"] + box["height"] for box in boxes) <= hand["y"] + hand["height"]
