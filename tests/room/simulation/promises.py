"""The room's promises, judged from what each player was shown and what their folder holds."""

import base64
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from pear_uno.errors import Failure
from pear_uno.room.reasons import HostSentJunk
from pear_uno.table.updates import Notice, Result, Revised, RoomStatus, Scene
from tests.table.past import scored_states

BASE64 = re.compile(rb'"([A-Za-z0-9+/]{22}==|[A-Za-z0-9+/]{43}=)"')  # Of 16 or 32 bytes.


def shown(players, kind):
    """Each update of this kind, who saw it, and whether their disk can still be trusted with it."""
    for player in players:
        for run, terminal in enumerate(player.terminals):
            for update in terminal.all(kind):
                yield update, player, run >= player.forgotten


def scenes(players):
    return (scene for scene, _, _ in shown(players, Scene))


def result_in(scene):
    outcome = scene.view.outcome if scene.view and not scene.state.deal.void else None
    return outcome and (scene.state.hand, scene.state.names[outcome.winner], outcome.points)


def final_sheet(people):
    """The results that count: the last sheet's, and those of the matches that were won before."""
    last = people[0].terminal.scene.state
    won = [scene.state for scene in scenes(people) if scene.state.champion]
    states = [last, *(state for state in won if _goes_on_from(last, state, at_result=True))]
    return {(row.hand, row.winners[0], row.points) for state in states for row in state.sheet}


def lost_results(people):
    results = {result_in(scene) for scene, _, trusted in shown(people, Scene) if trusted}
    return results - {None} - final_sheet(people)


def nothing_scored_is_lost(people, branches_possible):
    """Promise 1. Gives how many results are in a branch that lost."""
    state = people[0].terminal.scene.state
    for player in (*state.players, *state.former):
        won = sum(row.points for row in state.sheet if player.name in row.winners)
        assert not player.key or player.score == won, f"promise 1: {player} won {won}"
    lost = lost_results(people)
    assert branches_possible or not lost, f"promise 1: {lost} are not in the totals"
    saves = (path for person in people for path in person.home.glob("saves/*.jsonl"))
    kept = {result for path in (saves if lost else ()) for result in _results_saved(path)}
    assert lost <= kept, f"promise 1: {lost - kept} were not kept"
    return len(lost)


def at_one_table(players):
    """Promise 2: everyone has one host, and is shown a moment of that host's game."""
    terminals = [player.terminal for player in players]
    if not all(t.scene and t.status.stage == "connected" and not t.scene.paused for t in terminals):
        return False
    hosts = [terminal for terminal in terminals if terminal.scene.in_charge]
    if len(hosts) != 1:
        return False
    moments = {(scene.seq, scene.players, scene.host) for scene in hosts[0].all(Scene)[-200:]}
    return all((t.scene.seq, t.scene.players, t.scene.host) in moments for t in terminals)


def the_hand_goes_on(people):
    """Promise 3: a deal that most people have seen is played to its end, with the same cards."""
    seen_by, cards = defaultdict(set), {}
    for scene, person, _ in shown(people, Scene):
        if view := scene.view:
            deal = scene.state.hand, scene.state.deal.commitment
            seen_by[deal].add(person)
            moment = deal, view.seat, scene.state.deal.steps
            assert cards.setdefault(moment, view.hand) == view.hand, "promise 3: other cards"
    scored = {scene.state.deal.commitment for scene in scenes(people) if result_in(scene)}
    for (number, commitment), witnesses in seen_by.items():
        dropped = 2 * len(witnesses) > len(people) and commitment not in scored
        assert not dropped, f"promise 3: hand {number} was dealt, but never scored"


def secrets_in_folders(people):
    """Everything in their files that is shaped like a key or a seed."""
    found = (BASE64.findall(data) for person in people for data in person.files().values())
    return {base64.b64decode(text) for texts in found for text in texts}


def no_folder_held_a_live_deck(people, searches):
    """Promise 4. Each search is a scene in mid-hand, and the secrets in the folders then."""
    for scene, secrets in searches:
        deal = scene.state.deal
        for key in secrets if deal.box else ():
            with suppress(InvalidTag):
                AESGCM(key).decrypt(bytes(12), deal.box, None)
                raise AssertionError("promise 4: the deck's key is stored")
    # A scene holds no seed, so those are read from the saves, where they are once a hand is over.
    states = [state for path in people[0].home.glob("saves/*.jsonl") for state in _scored(path)]
    seeds = {state.deal.commitment: {state.deal.seed, state.deal.secrets.host} for state in states}
    for scene, secrets in searches:
        assert not seeds.get(scene.state.deal.commitment, set()) & secrets, "promise 4: a seed"


def no_honest_host_fails(players):
    """Promise 5. Gives counts of the verdicts."""
    failed = [update for update, _, _ in shown(players, Result) if update.audit == "failed"]
    failed += [update for update, _, _ in shown(players, Revised)]
    notices = (notice for notice, _, _ in shown(players, Notice))
    failed += [notice for notice in notices if notice.reason == HostSentJunk()]
    assert not failed, f"promise 5: {failed}"
    return Counter(result.audit for result, _, _ in shown(players, Result))


def is_at_the_table(player):
    """Promise 6, for someone who has just come: they see the table, and nothing holds it up."""
    terminal = player.terminal
    assert not terminal.failure, terminal.failure
    return bool(
        terminal.scene and terminal.status.stage == "connected" and not terminal.scene.paused
    )


def nobody_who_has_sat_knocks(players):
    """Promise 6. A host whose copy is from before they sat down cannot know them."""
    for player in players:
        has_played = False
        for update in (update for terminal in player.terminals for update in terminal.updates):
            has_played |= (
                isinstance(update, Scene) and update.seat is not None and bool(update.view)
            )
            is_knocking = isinstance(update, RoomStatus) and update.stage == "knocking"
            assert not (has_played and is_knocking), f"promise 6: {player.name} had to knock"


def fewer_never_overrule_more(people):
    """Promise 7: a result is lost only to something that as many people did elsewhere."""
    lost, last = lost_results(people), people[0].terminal.scene.state
    in_play = [scene for scene in scenes(people) if not (scene.paused or scene.state.gathering)]
    for result in lost:
        seen = [
            (scene, person)
            for scene, person, _ in shown(people, Scene)
            if result_in(scene) == result
        ]
        state, together = seen[0][0].state, len(seen[0][0].state.signed[-1].signatures)
        elsewhere = [
            len(scene.state.peers_here)
            for scene in in_play
            if not (_goes_on_from(state, scene.state) or _goes_on_from(scene.state, state, True))
        ]
        assert max(elsewhere, default=0) >= together, (
            f"promise 7: {result} of {together}, {last.sheet}"
        )


def largest_hand_in_play(people):
    """The state of a hand that more of them are playing than any other, and how many those are."""
    playing = [
        person.terminal.scene for person in people if person.running and is_at_the_table(person)
    ]
    sizes = Counter(scene.state.history.era.id for scene in playing).most_common(2)
    if not sizes or (len(sizes) == 2 and sizes[0][1] == sizes[1][1]):
        return None
    states = (scene.state for scene in playing if scene.state.history.era.id == sizes[0][0])
    state = min(states, key=lambda state: state.history.index)
    return (state, sizes[0][1]) if state.stage == "playing" else None


def the_hand_was_not_displaced(people, state, together):
    """Promise 7, for a hand in play. Only a result of as many people may take its place."""
    last = people[0].terminal.scene.state
    results = (scene.state for scene in scenes(people) if result_in(scene))
    rivals = [
        len({*other.signed[-1].standing.witnesses}) if other.deal.finishers < together else together
        for other in results
        if not _goes_on_from(state, other, at_result=True)
    ]
    is_kept = _goes_on_from(last, state) or last.deal.commitment == state.deal.commitment
    assert is_kept or max(rivals, default=0) >= together, "promise 7: a hand in play was displaced"


def no_result_is_forged(honest, everyone):
    """Promise 8: the totals that an honest player is shown are those of hands that were played."""
    played = {result_in(scene) for scene in scenes(everyone)}
    states = [
        state
        for person in everyone
        for path in person.home.glob("saves/*.jsonl")
        for state in _scored(path)
    ]
    played |= {
        (state.hand, state.sheet[-1].winners[0], state.sheet[-1].points)
        for state in states
        if state.sheet
    }
    for state in {id(scene.state.sheet): scene.state for scene in scenes(honest)}.values():
        rows = {(row.hand, row.winners[0], row.points) for row in state.sheet}
        assert rows <= played, f"promise 8: {rows - played} were never played"
    for state in (scene.state for scene in scenes(honest)):
        for player in state.players:
            most = sum(row.points for row in state.sheet)
            assert player.score <= most, f"promise 8: {player} of {most}"


def pairs_stay_pairs(people):
    """Two who were partners in one deal are so in the next, unless the host made other pairs.

    Gives how many deals were compared with the one before.
    """
    asked = {frozenset(pair) for person in people for pair in person.pairs_asked_for}
    compared = set()
    for terminal in (terminal for person in people for terminal in person.terminals):
        dealt = [scene.state for scene in terminal.all(Scene) if scene.view]
        for before, now in pairwise(dealt):
            if (
                now.options.rules.teams
                and now.hand == before.hand + 1
                and _goes_on_from(now, before)
            ):
                broken = {pair for pair in _pairs(before) - _pairs(now) if pair <= {*now.names}}
                assert all(any(pair & new for new in asked) for pair in broken), f"{broken} parted"
                compared.add(now.hand)
    return len(compared)


def no_card_is_lost(players):
    for view in filter(None, (scene.view for scene in scenes(players))):
        assert sum(view.counts) + view.draw_pile + view.discard_pile == len(view.rules.deck)


def _pairs(state):
    half = len(state.names) // 2
    return set(map(frozenset, zip(state.names[:half], state.names[half:], strict=True)))


def _goes_on_from(later, earlier, at_result=False):
    """Whether one log holds the other; or, with `at_result`, all its moves."""
    fork = later.history.fork(earlier.history)
    return fork.moves == earlier.history.moves if at_result else fork.index == earlier.history.index


def _scored(path):
    with suppress(Failure):  # It was damaged on purpose.
        return scored_states(path)
    return []


def _results_saved(path):
    return {
        (row.hand, row.winners[0], row.points) for state in _scored(path) for row in state.sheet
    }
