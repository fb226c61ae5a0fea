"""Real programs, and real pages that are played by touch, by mouse and by keyboard."""

import time
from contextlib import suppress

import pytest

from tests.browser.chromium import DESKTOP
from tests.players import new_room, simple_move

pytestmark = pytest.mark.browser

IN_SIGHT = {"x": 14, "y": 24}  # The part of a card that its neighbours do not cover.


def sit_down(page, laptop, name):
    page.goto(laptop.expect("phones")["url"])
    page.get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")
    page.locator("[value=ready]").wait_for()
    return page


def stamp(page):
    return page.locator("#frame").get_attribute("data-stamp")


def cards(page):
    return [card.get_attribute("value") for card in page.locator("#hand button").all()]


def tap_what_is_asked(page):
    from playwright.sync_api import TimeoutError

    with suppress(TimeoutError):  # There was nothing to do, or it has gone.
        page.locator(".my-turn, [value=ready]").wait_for(timeout=100)
        page.set_default_timeout(2000)
        if (button := page.locator(".choices button, [value=ready], [value=name_colour]")).count():
            button.first.tap()
        elif (card := page.locator("#hand .fits")).count():
            if len(cards(page)) == 2:
                page.locator("[value=call]").tap()
            card.first.tap(position=IN_SIGHT)
            page.locator("#hand [aria-pressed=true]").tap(position=IN_SIGHT)
        else:
            page.locator("#actions [value=draw]").tap()


@pytest.mark.timeout(400)  # The deals are not seeded, and a few matches are long.
def test_a_whole_match_by_touch_with_phones_on_two_laptops(start, open_page):
    room, options = new_room(), ("--rules", "classic", "--cards", "2", "--to", "100")
    ann = start("host", room, "--name", "Ann", "--phones", "--bots", "1", "--fast", *options)
    ben = sit_down(open_page(reduced_motion="reduce"), ann, "Ben")
    cat = start("join", room, "--name", "Cat", "--phones", home="cat")
    dan = start("join", room, "--name", "Dan", home="dan")
    tia = sit_down(open_page(reduced_motion="reduce", locale="es-MX"), cat, "Tía")
    ann.expect("view", lambda view: len(view["players"]) == 6)
    laptops, readied = (ann, cat, dan), -1
    for laptop in laptops:
        laptop.autoplay()

    while not ann.all("match"):
        is_stuck = time.monotonic() > ann.times[-1] + 30
        assert not is_stuck, (ann.lines[-2:], ben.inner_text("body"), tia.inner_text("body"))
        if readied < len(ann.all("result")) and not ben.locator(".step").count():
            readied += 1
            for laptop in laptops:
                laptop.send("ready")
        for page in ben, tia:
            if not page.locator(".step").count():
                tap_what_is_asked(page)

    results = ann.all("result")
    assert {result["audit"] for result in results} == {"verified"}
    champion = ann.all("match")[0]["winner"]
    ben.get_by_text(
        "You win the match!" if champion == "Ben" else f"{champion} wins the match!"
    ).wait_for()
    tia.get_by_role("heading", name="la partida").wait_for()
    totals = {player["name"]: player["score"] for player in ann.view["players"]}
    for page in ben, tia:
        rows = page.locator(".standings li").all()
        shown = {
            row.locator(".name").inner_text(): row.locator(".total").inner_text() for row in rows
        }
        assert {name: int(total.split()[0]) for name, total in shown.items()} == totals
    assert not any(
        player["bot"] for player in ann.view["players"] if player["name"] in ("Ben", "Tía")
    )


def only_draw(view):
    return simple_move(view) and next(move for move in view["legal"] if move in ("draw", "pass"))


@pytest.fixture
def ann(start):
    """She never plays a card, so the hand lasts. In `pear` no card takes a turn away by itself."""
    ann = start("host", new_room(), "--name", "Ann", "--phones", "--cards", "18")
    ann.autoplay(only_draw)
    return ann


def deal(ann, page):
    ann.send("deal")
    page.locator(".my-turn #hand .fits").first.wait_for()


def test_taps(ann, open_page):
    page = sit_down(open_page(), ann, "Ben")
    deal(ann, page)
    taps = []
    page.on("request", lambda request: request.method == "POST" and taps.append(request.post_data))

    card = page.locator("#hand .fits").first
    name, before = card.get_attribute("aria-label"), stamp(page)
    card.tap(position=IN_SIGHT, trial=True)  # Waits until it has landed.
    box = card.bounding_box()
    spot = box["x"] + 20, box["y"] + box["height"] * 0.4
    page.touchscreen.tap(*spot)
    raised = page.locator("#hand [aria-pressed=true]")
    assert raised.get_attribute("aria-label") == name and taps == []
    ann.send("say a new frame")
    page.locator("#last", has_text="a new frame").wait_for()
    page.touchscreen.tap(*spot)
    page.locator("#news li", has_text=f"You played {name}").wait_for(state="attached")
    flight = "card => getComputedStyle(card).animationName"
    assert page.locator("#discards > [data-from=hand]").evaluate(flight) == "land"
    assert len(taps) == 1 and f"stamp={before}" in taps[0]

    draw = page.locator("#actions [value=draw]")
    draw.dblclick(delay=20)
    page.locator("#news li", has_text="You drew").wait_for(state="attached")
    assert len(taps) == 2


def test_typing_a_reload_and_a_lost_link_lose_nothing(ann, open_page):
    page = sit_down(open_page(reduced_motion="reduce"), ann, "Ben")
    deal(ann, page)
    held = cards(page)
    page.get_by_role("button", name="Moves and chat").tap()
    page.get_by_role("textbox").tap()
    page.keyboard.type("<b>half")
    ann.send("say hurry up")
    page.locator(".feed", has_text="hurry up").wait_for()
    page.keyboard.type(" a line\n")
    assert ann.expect("chat", lambda line: line["from"] == "Ben")["text"] == "<b>half a line"
    page.keyboard.press("Escape")

    page.reload()
    assert cards(page) == held
    page.context.set_offline(True)
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    page.get_by_text("Reconnecting…").wait_for()
    page.context.set_offline(False)
    page.get_by_text("Reconnecting…").wait_for(state="hidden")
    page.goto(ann.all("phones")[0]["url"])
    assert cards(page) == held


def test_a_desktop_is_played_with_the_keyboard_alone_or_one_click(ann, open_page):
    page = sit_down(open_page(DESKTOP, reduced_motion="reduce"), ann, "Ben")
    deal(ann, page)
    for _ in cards(page):
        if not page.locator("#hand .fits:focus").count():
            page.keyboard.press("ArrowRight")
    played = page.locator("#news li", has_text="You played")
    page.keyboard.press("Enter")
    played.wait_for()
    assert page.locator("#hand button:focus").count() == 1
    page.locator(".my-turn #hand .fits").last.click(position=IN_SIGHT)
    played.nth(1).or_(page.get_by_role("dialog")).wait_for()
