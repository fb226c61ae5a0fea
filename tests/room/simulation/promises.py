"""The room's five promises, judged from what each player was shown and what their folder holds."""

import base64
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from pear_uno.room.reasons import BranchKept, HostSentJunk
from pear_uno.table.saves.saved_game import scored_states
from pear_uno.table.updates import Notice, Result, Revised, Scene

BASE64 = re.compile(rb'"([A-Za-z0-9+/]{22}==|[A-Za-z0-9+/]{43}=)"')  # Of 16 or 32 bytes.


def shown(people, kind):
    """Each update of this kind, who saw it, and whether their disk can still be trusted with it."""
    for person in people:
        for run, terminal in enumerate(person.terminals):
            for update in terminal.all(kind):
                yield update, person, run >= person.forgotten


def result_in(scene):
    outcome = scene.view.outcome if scene.view else None
    return outcome and (scene.state.hand, scene.state.names[outcome.winner], outcome.points)


def final_sheet(people):
    """The results that count: the last sheet's, and those of the matches that were won before."""
    states = [scene.state for scene, _, _ in shown(people, Scene) if scene.state.champion]
    states.append(people[0].terminal.scene.state)
    return {(row.hand, row.winners[0], row.points) for state in states for row in state.sheet}


def nothing_scored_is_lost(people, branches_possible):
    """Gives how many results are in a branch that lost."""
    state = people[0].terminal.scene.state
    for player in state.players:
        won = sum(row.points for row in state.sheet if player.name in row.winners)
        assert not player.key or player.score == won, f"promise 1: {player} won {won}"
    results = {result_in(scene) for scene, _, trusted in shown(people, Scene) if trusted}
    lost = results - {None} - final_sheet(people)
    assert branches_possible or not lost, f"promise 1: {lost} are not in the totals"
    kept = set()
    for notice, _, _ in shown(people, Notice):
        if isinstance(notice.reason, BranchKept) and Path(notice.reason.path).exists():
            kept |= _results_saved(Path(notice.reason.path))
    assert lost <= kept, f"promise 1: {lost} were not kept"
    return len(lost)


def at_one_table(people):
    """Promise 2: everyone has one host, and is shown a moment of that host's game."""
    terminals = [person.terminal for person in people]
    if not all(t.scene and t.status.stage == "connected" and not t.scene.paused for t in terminals):
        return False
    hosts = [terminal for terminal in terminals if terminal.scene.in_charge]
    if len(hosts) != 1:
        return False
    moments = {(scene.seq, scene.players, scene.host) for scene in hosts[0].all(Scene)[-200:]}
    return all((t.scene.seq, t.scene.players, t.scene.host) in moments for t in terminals)


def the_hand_goes_on(people):
    """A deal whose cards most people have seen is played to its end, with the same cards."""
    seen_by, cards = defaultdict(set), {}
    for scene, person, _ in shown(people, Scene):
        for view in scene.views:
            deal = scene.state.hand, scene.state.deal.commitment
            seen_by[deal].add(person)
            moment = deal, view.seat, scene.state.deal.steps
            assert cards.setdefault(moment, view.hand) == view.hand, "promise 3: other cards"
    scored = {
        scene.state.deal.commitment for scene, _, _ in shown(people, Scene) if result_in(scene)
    }
    for (number, commitment), witnesses in seen_by.items():
        dropped = 2 * len(witnesses) > len(people) and commitment not in scored
        assert not dropped, f"promise 3: hand {number} was dealt, but never scored"


def secrets_in_folders(people):
    """Everything in their files that is shaped like a key or a seed."""
    found = (BASE64.findall(data) for person in people for data, _ in person.files().values())
    return {base64.b64decode(text) for texts in found for text in texts}


def no_folder_held_a_live_deck(people, searches):
    """Each search is a scene in mid-hand, and the secrets that were in the folders then."""
    deals = (scene.state.deal for scene, _, _ in shown(people, Scene) if result_in(scene))
    seeds = {deal.commitment: {deal.seed, deal.secrets.host} for deal in deals}
    for scene, secrets in searches:
        deal = scene.state.deal
        assert not seeds.get(deal.commitment, set()) & secrets, "promise 4: a seed is stored"
        for key in secrets if deal.box else ():
            with suppress(InvalidTag):
                AESGCM(key).decrypt(bytes(12), deal.box, None)
                raise AssertionError("promise 4: the deck's key is stored")


def no_honest_host_fails(people):
    """Gives counts of the verdicts."""
    failed = [update for update, _, _ in shown(people, Result) if update.audit == "failed"]
    failed += [update for update, _, _ in shown(people, Revised)]
    failed += [notice for notice, _, _ in shown(people, Notice) if notice.reason == HostSentJunk()]
    assert not failed, f"promise 5: {failed}"
    return Counter(result.audit for result, _, _ in shown(people, Result))


def pairs_stay_pairs(people):
    """Two who were partners in one deal are so in the next, unless the host made other pairs.

    Gives how many deals were compared with the one before.
    """
    asked = {frozenset(pair) for person in people for pair in person.pairs_asked_for}
    compared = set()
    for terminal in (terminal for person in people for terminal in person.terminals):
        dealt = [scene.state for scene in terminal.all(Scene) if scene.view]
        for before, now in pairwise(dealt):
            if now.options.rules.teams and now.hand == before.hand + 1:
                broken = {pair for pair in _pairs(before) - _pairs(now) if pair <= {*now.names}}
                assert all(any(pair & new for new in asked) for pair in broken), f"{broken} parted"
                compared.add(now.hand)
    return len(compared)


def _pairs(state):
    half = len(state.names) // 2
    return set(map(frozenset, zip(state.names[:half], state.names[half:], strict=True)))


def no_card_is_lost(people):
    for scene, _, _ in shown(people, Scene):
        for view in scene.views:
            assert sum(view.counts) + view.draw_pile + view.discard_pile == len(view.rules.deck)


def _results_saved(path):
    return {
        (state.hand, state.sheet[-1].winners[0], state.sheet[-1].points)
        for state in scored_states(path)
    }
