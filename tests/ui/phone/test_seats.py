"""A phone keeps its seat, and is told nothing that is not its own."""

import re

import pytest
import trio

from pear_uno.fsm.cards import FACE
from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.table.commands import Admit, EndEvening, Remove
from pear_uno.table.saves.archive.games import Archive
from pear_uno.table.updates import Refused, Result, Scene
from pear_uno.ui.model.stats import figures_of
from pear_uno.ui.phone.seats import CLAIM_TIME
from pear_uno.ui.reasons import PlayedOnPhones
from pear_uno.ui.words.cards import card_name
from tests.players import new_room
from tests.ui.phone.browser import Page, play_a_hand
from tests.ui.phone.house import ROOM


async def play_out(laptop, *browsers):
    results = lambda: [update for update in laptop.shown if isinstance(update, Result)]  # noqa: E731
    before = len(results())
    laptop.autoplay()
    for browser in browsers:
        browser.autoplays = True
        await browser.move()
    await laptop.until(lambda: len(results()) > before)
    return results()[-1]


async def until_turn(laptop, browser):
    laptop.autoplay()
    await browser.until(Page.simple_tap)


def cards_in(body):
    """However a card is written: by its code, as a picture, or by name."""
    pictures = re.findall(r'#suit-(\w)"></use><use href="#face-(\d+)', body)
    codes = set(re.findall(r"\b[A-Z]\d\d?\b", body)) | set(map("".join, pictures))
    names = {
        card for card in FACE if re.search(rf"{re.escape(card_name(card))}(?![\w]| [+A-Z])", body)
    }
    return (codes & FACE.keys()) | names


@pytest.mark.parametrize(
    "rules",
    [
        make_rules("flip", cards=3),
        make_rules("no-mercy", cards=2),
        make_rules("classic", ["seven-zero"], 3),
    ],
    ids=lambda rules: rules.name,
)
async def test_no_answer_holds_another_persons_cards_or_a_secret(house, autojump_clock, rules):
    ann = await house.laptop(rules=rules)
    ben = await house.phone(ann, "ben")
    [phone] = ann.phones._seats.phones
    known, take = {}, phone.seat.take

    def note_what_may_be_seen(update):
        """By stamp. A card that was in sight earlier in the hand is no secret."""
        if isinstance(update, Scene) and (view := update.view):
            others = (*view.backs, view.shown.cards if view.shown else ())
            told = (getattr(event, "cards", ()) for event in update.events)
            tops = (getattr(event, "card", None) for event in update.events)
            seen = {view.draw_back, *view.hand, *tops}.union(*others, *told, *known.values())
            known[".".join(map(str, update.stamp))] = seen
        return take(update)

    phone.seat.take = note_what_may_be_seen
    await ann.deal(ben)
    assert (await play_out(ann, ben)).audit == "verified"
    await ben.sees("the hand")
    in_play = [body for body in ben.received if 'class="playing"' in body]
    assert len(in_play) > 3
    for body in in_play:
        assert set(Page(body).cards()) <= cards_in(body) <= known[Page(body).stamp]
    everything = "".join(ben.received)
    assert ROOM not in everything and not re.search(
        r"[0-9a-f]{32}|[\w+/]{40}", everything.replace(ben.path, "")
    )


def test_a_real_program_serves_a_hand_on_a_real_socket(start):
    ann = start("host", new_room(), "--name", "ann", "--cards", "1", "--fast", "--phones")
    url = ann.expect("phones")["url"]
    ann.autoplay()
    ann.send("ready")
    page = trio.run(play_a_hand, url, "ben")
    winner = ann.expect("result", audit="verified")["winner"]
    assert ("You win the hand" if winner == "ben" else "ann wins the hand") in page
    assert ann.quit() == 0
    log = home() / "pear-uno.log"
    assert url.startswith("http://127.0.0.1:") and not (
        log.exists() and url[-16:] in log.read_text()
    )


async def test_a_locked_phone_is_away_only_once_the_table_waits_for_it(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    await ann.deal(ben)
    ben.autoplays = True
    await ben.move()
    await ann.until(lambda: ann.keyboard.holder.my_turn)
    ben.autoplays = False
    ben.lock()
    await trio.sleep(60)
    assert ann.player("ben").presence == "here"
    ann.autoplay()
    await ann.until(lambda: ann.player("ben").presence == "away")
    ben.unlock(house.nursery)
    await ann.until(lambda: ann.player("ben").presence == "here")
    assert (await play_out(ann, ben)).audit == "verified"


async def test_a_reload_a_rescan_and_a_restart_keep_the_seat_and_the_cards(house, autojump_clock):
    ann = await house.laptop()
    cat = await house.laptop("cat")
    ben = await house.phone(cat, "ben")
    await ann.deal(ben)
    cards, seat_path = ben.page.cards(), ben.path
    await ben.open()
    assert ben.page.cards() == cards
    await cat.crash()
    cat = await house.laptop("cat", phones=False)
    ben.path = house.browser(cat).path
    await ben.open()
    await ben.until(lambda page: page.cards() == cards)
    assert ben.path == seat_path
    cat.autoplay()
    await play_out(ann, ben)
    assert ann.scene.state.names == ("ann", "cat", "ben")
    assert not any(seat_path[1:] in path.read_text() for path in home().glob("keys/*.json"))


@pytest.mark.parametrize("since", ["switched off", "a day", "another network"])
async def test_a_crash_switches_on_only_what_was_just_on(house, autojump_clock, monkeypatch, since):
    ann = await house.laptop()
    ann.phones.switch(on=since != "switched off")
    await trio.sleep(1)
    await ann.crash()
    if since == "a day":
        monkeypatch.setattr("pear_uno.ui.phone.phones.ONE_EVENING", -1)
    elif since == "another network":
        monkeypatch.setattr("pear_uno.ui.phone.address.own_addresses", lambda _: ["10.0.0.9"])
    assert (await house.laptop(phones=False)).phones.url is None


async def test_another_computer_says_where_a_phones_seat_is(house, autojump_clock):
    ann, cat = await house.laptop(), await house.laptop("cat")
    await house.phone(cat, "Ben")
    await ann.until(lambda: ann.player("Ben"))
    lost = house.browser(ann)
    assert (await lost.open({"name": "ben"})).status == 409
    assert "Ben's seat and points are on cat's computer" in lost.page.text


async def test_a_phone_plays_on_under_a_new_host(house, autojump_clock):
    ann = await house.laptop()
    cat = await house.laptop("cat")
    ben = await house.phone(cat, "ben")
    await ann.deal(ben)
    cards = ben.page.cards()
    await ann.stop()
    await cat.until(lambda: cat.scene.in_charge)
    await ben.sees("cat is now the host")
    assert ben.page.cards() == cards
    await play_out(cat, ben)


async def test_the_evening_ends_on_the_standings_and_the_points_wait(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    await ann.deal(ben)
    await play_out(ann, ben)
    totals = ann.scene.state.totals
    await ann.stop(EndEvening())
    assert "Thanks for playing!" in ben.page.text and str(max(totals)) in ben.page.text
    assert {player.name for player in figures_of(Archive(), ROOM).players} == {"ann", "ben"}
    ann = await house.laptop(reopen="always", phones=False)
    assert ann.phones.url is None and ann.notices(PlayedOnPhones) == [PlayedOnPhones(("ben",))]
    ann.phones.switch(on=True)
    await ben.until(lambda page: "ready" in page.taps)
    await ann.until(lambda: ann.player("ben").presence == "here")
    assert (ann.scene.state.names, ann.scene.state.totals) == (("ann", "ben"), totals)


async def test_a_seat_moves_to_another_browser_only_if_the_terminal_agrees(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "Ben")
    await ann.deal(ben)
    cards = ben.page.cards()

    eve = await house.browser(ann).join(house.nursery, " ben ")
    assert (await house.browser(ann).open({"name": "ben"})).status == 409
    await eve.tap(f"play {cards[0]}", ben.page.stamp)
    await eve.tap("sit")
    ann.phones.answer("", allowed=False)
    await eve.sees("You were not given Ben's seat")
    unanswered = await house.browser(ann).join(house.nursery, "ben")
    await unanswered.sees("You were not given", within=CLAIM_TIME + 1)
    assert not any(Page(body).cards() for body in eve.received + unanswered.received)

    again = await house.browser(ann).join(house.nursery, "ben")
    [claim] = ann.phones.claims
    assert claim.check in again.page.text
    ann.phones.answer("BEN", allowed=True)
    await again.until(lambda page: page.cards() == cards)
    await ben.until(lambda _: ben.is_gone)
    assert "now on another device" in ben.page.text
    await play_out(ann, again)
    assert ann.scene.state.names == ("ann", "Ben")


async def test_the_laptops_hand_moves_to_a_phone_and_the_terminal_shows_none_of_it(
    house, autojump_clock
):
    ann = await house.laptop(bots=1)
    own = await house.browser(ann).join(house.nursery, "ann")
    ann.phones.answer("ann", allowed=True)
    await own.until(lambda page: "deal" in page.taps)
    assert "The others are ready" in own.page.text
    await own.tap("deal")
    await own.until(Page.simple_tap)
    missing = next(card for card in FACE if card not in own.page.cards())
    await own.tap(f"play {missing}")
    await own.until(
        lambda page: any(
            at.get("class") == "toast" and "refusal" in at["id"] for _, at in page.tags
        )
    )
    assert tuple(own.page.cards()) == ann.keyboard.holder.cards and not ann.keyboard.seat.cards
    views = [update.view for update in ann.shown if isinstance(update, Scene) and update.view]
    assert views and not any(view.hand for view in views)
    assert not any(isinstance(update, Refused) for update in ann.shown)
    await own.tap("leave")
    await own.until(lambda _: own.is_gone)
    assert ann.keyboard.seat.cards


async def test_a_move_carries_the_stamp_from_when_the_finger_landed(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    await ann.deal(ben)
    await until_turn(ann, ben)
    stamp = ben.page.stamp
    await ben.tap("draw")
    await ben.until(lambda page: page.stamp != stamp and page.simple_tap())
    before = ann.scene.stamp
    await ben.tap(ben.page.simple_tap(), stamp)
    await ben.sees("Too late")
    assert ann.scene.stamp == before


async def test_a_latecomer_knocks_with_the_hosts_words_and_watches_and_can_be_removed(
    house, autojump_clock
):
    ann = await house.laptop(bots=1)
    await ann.deal()
    await ann.until(lambda: ann.scene.view)
    late = await house.browser(ann).join(house.nursery, "dan")
    await ann.until(lambda: ann.scene.knocking)
    await late.sees(ann.scene.check_words["dan"])
    ann.keyboard.send(Admit("dan"))
    await late.sees("You are watching")
    assert not late.page.cards()
    ann.keyboard.send(Remove("dan"))
    await late.sees("The host removed you")
    assert "sit" not in late.page.taps
    late.path = house.browser(ann).path
    await late.open()
    assert "Your name" in late.page.text and not ann.scene.watchers


async def test_whoever_leaves_can_sit_down_again_and_each_phone_has_its_language(
    house, autojump_clock
):
    ann = await house.laptop()
    ben, tia = (
        await house.phone(ann, "ben"),
        await house.phone(ann, "tía", language="pt-BR,es-MX;q=0.8"),
    )
    await ben.tap("leave")
    await ben.sees("You have left")
    await tia.sees("ben se fue")
    [link] = [found["href"] for tag, found in ben.page.tags if tag == "a"]
    assert "Your name" in (await ben.request(link)).body
    assert "Are you tía?" in (await house.browser(ann).open({"name": "TIA"})).body
    await ben.tap("sit")
    await ann.until(lambda: ann.player("ben"))
    await tia.tap("react gg")
    await ben.sees("Good game!")


@pytest.mark.parametrize("stored", ['{"format": 2, "later": true}', '{"format": 1, "seats": [{"ta'])
async def test_a_newer_or_damaged_file_of_tokens_is_left_alone(house, autojump_clock, stored):
    ann = await house.laptop()
    await house.phone(ann, "ben")
    ann.phones.switch(on=False)
    await trio.sleep(1)
    [path] = home().glob("keys/*-phones.json")
    path.write_text(stored)
    ann.phones.switch(on=True)
    await house.phone(ann, "cy")
    assert path.read_text() == stored
