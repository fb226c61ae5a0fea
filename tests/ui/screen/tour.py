"""A walk through the table's pages, in any language. It stops at each to yield its name."""

import re
from itertools import product

import trio
import wcwidth
from msgspec.structs import replace

from pear_uno.room.reasons import Objected, ShownFalseCards
from pear_uno.table.updates import Notice, Reacted, Result, Said
from pear_uno.ui.screen.pages.forms import Form
from pear_uno.ui.screen.pages.menu import Menu
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.words.language import _
from tests.ui.screen.stage import in_room, lobby

SIZES = [(39, 11), (40, 12), (57, 20), (58, 21), (39, 50), (200, 11), (77, 22), (80, 24), (200, 50)]
LOOKS = [Look(16), Look(1), Look(16, unicode=False), Look(codes=True)]
AWKWARD = (
    "Zoë",
    "山田太郎山田太郎山田太郎山田太郎山田太郎",
    "Maximiliana-Wolfgang",
    "é👩‍🚀x",
    "Zoë",
)
DECK = "R5 G12 B10 Y11 W14 W13 R7  R1 R2 G2 G3 G4 G5 G6  R12 R3 B2 B3 B4 B5 B6"


async def tables(stage):
    await stage.deal(["ann"], 2, DECK + " R9", house=["seven-zero"])
    yield "table"
    await stage.press("end", "enter")
    yield "colour picker"
    await stage.press("esc", "home", "right", "enter")
    yield "swap picker"
    await stage.press("esc", "q", "y")
    await stage.deal(["ann"], 1, cards=30)
    yield "thirty cards"
    await stage.press("q", "y")
    await stage.deal([AWKWARD[1]], 9, cards=10, seed=4)
    await trio.sleep(3)
    yield "ten players"
    await stage.press("q", "y")

    await stage.deal(["ann", "bob"], 0, "W14 R1 R2  G1 G2 G3  R9", cards=3)
    yield "hand-over"
    await stage.press("enter", "end", "enter", "g")
    await trio.sleep(1)
    await stage.press("enter")
    yield "stack"
    await stage.press("x")
    yield "challenge"
    await stage.press("esc", "q", "y")


async def moments(stage):
    """Each is yielded as it begins."""
    stuck = "  B1 B2 B3  B4 B5 B6  B7 B8 B9  R9 Y1 Y1 Y2 Y2 Y3 Y3"
    for name, cards, house, keys in [
        ("draw", "G1 G2 G3", [], ["d"]),
        ("skip", "R10 G2 G3", [], ["enter"]),
        ("reverse", "R11 G2 G3", [], ["enter"]),
        ("draw two", "R12 G2 G3", [], ["enter"]),
        ("swap", "R7 G2 G3", ["seven-zero"], ["enter", "down", "enter"]),
    ]:
        await stage.deal(["ann"], 3, cards + stuck, cards=3, house=house)
        await stage.press(*keys)
        yield name
        await stage.press("q", "y")

    await stage.deal(["ann"], 1, "R12 G2 G3 G4  B12 B1 B2 B3  R9", "pear", cards=4)
    await stage.press("enter")
    await stage.until_step(2)
    yield "stacked"
    await stage.press("d")
    yield "stack taken"
    await stage.press("q", "y")

    await stage.deal(["ann"], 2, "R1 G2  B1 B2  B3 B4  R9", cards=2, level="hard")
    await stage.press("enter")
    await stage.until_step(2)
    yield "caught"
    await stage.press("q", "y")

    await stage.deal(["ann"], 1, "R1 G2 G3  W14 B1 B2  R9", cards=3)
    await stage.press("enter")
    await stage.until_step(2)
    await stage.press("x")
    yield "honest"
    await stage.press("enter")
    yield "challenged"
    await stage.press("q", "y")


# The guided hand's lessons, and the keys that each asks for.
GUIDE = {
    "colour": ["enter"],
    "number": ["enter"],
    "draw": ["d"],
    "keep": ["k"],
    "challenge": ["x", "enter"],
    "reverse": ["enter"],
    "skip": ["enter"],
    "catch": ["c"],
    "stack": ["enter"],
    "wild": ["enter", "y"],
    "call": ["u"],
    "last card": ["enter"],
}


async def guide(stage):
    await stage.press("g", *"ann", "enter")
    stage.game = stage.window.pages[-1]
    for lesson, keys in GUIDE.items():
        await trio.sleep(8)
        yield f"lesson: {lesson}"
        await stage.press(*keys)
    yield "lessons over"


async def match(stage):
    await stage.deal(["ann"], 3, rules="pear", fast=True, target=300, seed=5)
    await until_scored(stage)
    while not stage.scene.state.champion:
        await stage.press("enter")
        await until_scored(stage)
    yield "podium"
    await stage.press("h")
    yield "a match's last hand"


async def endings(stage):
    await stage.deal(AWKWARD, 5, "R1", cards=1, target=20, seed=2)
    await stage.press("enter")
    await until_scored(stage)
    await trio.sleep(3)
    yield "match won"
    await stage.press("s")
    yield "score sheet"
    await stage.press("esc", "q")
    await stage.deal(["ann"], 3, rules="pear", fast=True)
    await until_scored(stage)
    yield "scores"
    await stage.press("q")
    await open_replay(stage)
    await stage.press(*["right"] * 5)
    yield "replay"
    await stage.press("q", "esc")

    await stage.click(_("War"))
    await stage.press(*"ann", "enter", *AWKWARD[1], "enter")
    yield "war begins"
    await stage.press("enter")  # With this seed, the first round is a war.
    yield "war"
    await stage.press("enter")
    yield "war round"
    await stage.press("e")
    yield "war over"
    await stage.press("q")


async def company(stage):
    """A room's hand and scores, made up from an offline table's."""
    await stage.deal(["ann"], 3, rules="pear", fast=True, target=500)
    playing = in_room(stage.scene)
    await until_scored(stage)
    scored = in_room(stage.scene)
    await stage.press("q", "y")
    await stage.deal(["ann"], 9, seed=4, fast=True)
    crowded = in_room(stage.scene)
    await stage.press("q", "y")

    stage.enter_room()
    stage.status()
    ann, anjou, bosc, comice = with_totals(playing, 40, 147, 9, 0).players
    gone = replace(anjou, presence="away"), replace(bosc, presence="left", covered=True)
    away = replace(playing.state, players=(ann, *gone, comice))
    view = replace(playing.view, turn=1, legal=(), turn_moves=(), counts=(5, 4, 9, 1), called=(3,))
    stage.take(replace(playing, state=away, view=view, countdown=12))
    yield "away"
    public = replace(view, seat=None, hand=(), fresh=())
    stage.take(replace(with_totals(playing, 40, 147, 9, 0), seat=None, view=public))
    yield "watching"
    stage.take(with_totals(crowded, 40, 147, 9, 0, 310, 22, 0, 75, 499, 3))
    yield "ten totals"
    stage.game.keyboard.hand_is_on_phone = True
    yield "ten, for the room"
    stage.take(with_totals(playing, 40, 147, 9, 0))
    yield "for the room"
    stage.game.keyboard.hand_is_on_phone = False

    stage.take(replace(playing, view=replace(view, counts=playing.view.counts, called=())))
    stage.take(Reacted("ann", "sorry"))
    stage.take(Reacted("Anjou", "ouch"))
    stage.take(Said("Comice", "who has the red?"))
    stage.take(Said("Bosc", "I will remember that +4"))
    yield "bubbles"
    stage.take(crowded)
    for name in crowded.state.names:
        stage.take(Reacted(name, "wow"))
    yield "a crowd reacts"
    await trio.sleep(10)
    stage.take(replace(scored, ready=(2,)))
    stage.take(Said("Bosc", "so close! I had the wild"))
    stage.take(Reacted("Comice", "gg"))
    await trio.sleep(60)
    yield "talk at the scores"
    stage.take(replace(scored, seat=1))
    stage.take(Said("ann", "That was the longest hand that I have ever played. " * 3))
    yield "a speech at the scores"
    stage.take(playing)
    await trio.sleep(60)
    covered = in_room(scored, covered=3)
    stage.take(replace(covered, state=replace(covered.state, abandoned=1)))
    stage.take(Result("ann", 1, audit="failed", reason=ShownFalseCards()))
    yield "failed audit"
    stage.take(playing)
    void = replace(scored.state, deal=replace(scored.state.deal, void=True))
    stage.take(replace(scored, state=void))
    stage.take(Notice(Objected("Bosc", "cards")))
    yield "void hand"


def with_totals(scene, *totals):
    players = (replace(who, score=total) for who, total in zip(scene.players, totals, strict=True))
    options = replace(scene.state.options, target=500)
    return replace(scene, state=replace(scene.state, options=options, players=tuple(players)))


async def flip(stage):
    own = "R23/P3 R22/T25 Y10/O16 G11/V11 B4/P23 W13/W26 W24/W13"
    await stage.deal(["ann"], 3, own, "flip", target=500, seed=2)
    yield "light side"
    await stage.press("q", "y")
    await stage.deal(["ann"], 9, rules="flip", seed=4)
    yield "ten with backs"
    await stage.press("r")
    yield "backs"
    await stage.press("esc", "q", "y")
    await stage.deal(["ann"], 1, own + " B1 B2 B3 B5 B6 B7 B8 R9/T9", "flip")
    await play_card(stage, "R23")
    await trio.sleep(0.8)
    yield "flipped"
    await stage.until_step(2)
    await until_own_turn(stage)
    await trio.sleep(4)
    yield "dark side"
    await play_card(stage, "W26")
    yield "dark colours"
    await stage.press("o")
    await trio.sleep(0.5)
    yield "draw colour"
    await stage.press("q", "y")
    await stage.deal(["ann"], 2, rules="flip", seed=6, fast=True)
    await until_scored(stage)
    yield "flip scores"
    await stage.press("q")
    await open_replay(stage)
    await stage.press("end", "left")
    yield "flip replay"


async def no_mercy(stage):
    own = "R15 R16 G17 W18 W19 W20 W21"
    await stage.deal(["ann"], 3, own + " B1 B2 B3" * 2, "no-mercy")
    yield "new cards"
    await stage.press("q", "y")
    await stage.deal(["ann"], 2, own, "no-mercy", cards=24)
    yield "twenty-four cards"
    await stage.press("q", "y")

    hands = "W19 G1 G2  W20 B1 B2  W20 B3 B4  R9"
    await stage.deal(["ann"], 2, hands, "no-mercy", cards=3)
    await play_card(stage, "W19", "g")
    await stage.until_step(3)
    await trio.sleep(2.5)
    yield "stack of 26"
    await stage.press("d")
    await trio.sleep(1.5)
    yield "out"
    await until_scored(stage)
    yield "scores with one out"
    await stage.press("q")

    await stage.deal(["ann"], 1, "R1 G1 G2  W21 B3 B4  R9 Y1 B7 W20 Y4 G5", "no-mercy", cards=3)
    await stage.press("enter")
    await stage.until_step(2)
    yield "roulette"
    await stage.press("enter", "g")
    await trio.sleep(1)
    yield "turned up"
    await stage.press("q", "y")

    await stage.deal(
        ["ann"], 3, "R5 G5  B1 B2  B3 B4  B6 B7  R9", cards=2, house=["multiples", "places"]
    )
    await stage.press("u", "enter")
    yield "another five"
    await stage.press("enter")
    await trio.sleep(4)
    yield "finished first"
    await until_scored(stage)
    yield "places"


async def winners(stage):
    for name in ("Tía", AWKWARD[1], "Maximiliana-Wolfgang"):
        await stage.deal([name, "bob"], 0, "R1 G4 R9", cards=1, fast=True, target=500)
        await stage.press("enter", "enter")
        yield f"{name[:3]} wins"
        await stage.press("q", "y")
    for bots in (2, 5):
        await stage.deal(
            ["ann"],
            bots,
            "R1 " + " ".join(f"G{4 + bot}" for bot in range(bots)) + " R9",
            cards=1,
            target=5,
        )
        await stage.press("enter")
        await trio.sleep(3)
        yield f"{bots} tied"
        await stage.press("q")


async def teams(stage):
    await stage.deal(["ann"], 3, house=["teams"])
    yield "teams"
    await stage.press("q", "y")
    await stage.deal(["ann"], 9, house=["teams"], cards=10, seed=4)
    yield "five pairs"
    await stage.press("g")
    yield "pairs"
    await stage.press("esc", "q", "y")
    await stage.deal(["ann"], 3, "R1 W14  G1 G2  B1 B2  Y1 Y2  R5", house=["teams"], cards=2)
    await stage.press("end", "enter", "r")
    await until_scored(stage)
    yield "a pair wins"
    await stage.press("s")
    yield "the pairs' sheet"
    await stage.press("esc", "q")
    await open_replay(stage)
    await stage.press("m")
    yield "marked move"
    await stage.press("q", "esc")

    stage.enter_room()
    stage.status()
    stage.take(lobby(["ann", "bob"], bots=1, house=["teams"]))
    yield "a pair is short"
    stage.take(lobby(["ann", "bob", "cat"], bots=1, house=["teams"]))
    yield "lobby of pairs"
    stage.take(lobby(AWKWARD[:4], 0, 6, "classic", ["teams"]))
    yield "lobby of five pairs"
    await stage.press("g")
    yield "arranging pairs"


async def open_replay(stage):
    await stage.click(_("Replay"))
    await stage.press("enter")


async def play_card(stage, card, *keys):
    while stage.seat.cards[stage.game.card_table.cursor] != card:
        stage.window.handle("right")
    await stage.press("enter", *keys)


async def until_own_turn(stage):
    await stage.seat.changed.until(lambda: stage.seat.my_turn or stage.scene.phase == "scoring")


async def until_scored(stage):
    """Plays the first card that fits, without drawing a frame."""
    while stage.scene.phase != "scoring":
        await take_a_turn(stage)


async def take_a_turn(stage):
    keyboard, window = stage.game.keyboard, stage.window
    if not keyboard.shared:
        await until_own_turn(stage)
    if stage.scene.phase != "scoring":
        me = stage.seat
        stuck = "draw" in me.offers and (me.view.pending or not me.playable)
        window.handle("d" if stuck else "enter")
        if me.choice:
            window.handle("enter")
        await trio.sleep(0.7)


def check_fits(stage, name, essentials):
    """At every size and on every kind of terminal, the rows are whole and hold the essentials."""
    for size, look in [*product(SIZES, [Look()]), *product([(39, 11), (80, 24)], LOOKS)]:
        text = stage.text(size, look)
        where = f"{name} at {size}, {look}:\n{text}"
        assert [wcwidth.width(row) for row in text.split("\n")] == [size[0]] * size[1], where
        assert look.unicode or (text.isascii() and not re.search(r"\^v|< ?>", text)), where
        missing = [words for words in essentials if words not in text]
        assert not missing, f"{missing} not in {where}"


def check_whole(stage, name):
    """No text is cut off. A form's list may scroll, but the row with the focus is in sight."""
    for size in [(39, 11), (80, 24)]:
        text, frame = stage.text(size), stage.window.frame
        where = f"{name} at {size}:\n{text}"
        assert not frame.grid.overflow, f"{frame.grid.overflow} in {where}"
        if isinstance(frame.page, Form) and not isinstance(frame.page, Menu):
            box, panel = frame.grid.widgets[0]
            inside = b"".join(panel.render((box.w, box.h), focus=True).text).decode()
            content, row = frame.page.content(), frame.page.row
            for part in (content.title, content.intro, *row.label.split(), row.value, row.note):
                assert _letters(part) in _letters(inside), where


def _letters(text):
    return "".join(char for char in text if char.isalnum())


PARTS = (tables, moments, guide, match, endings, company, teams, flip, no_mercy, winners)
