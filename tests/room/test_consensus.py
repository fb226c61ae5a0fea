"""The rules of ranking, voting and adoption, as properties. No peer or clock is needed."""

from itertools import combinations, count, pairwise

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.room.consensus import adoption
from pear_uno.room.consensus.voting import (
    MAX_TERM,
    Ballot,
    is_fit_to_host,
    is_majority,
    voter_changes,
)
from pear_uno.table.log.history import MAX_ERAS, Company, Era, History
from pear_uno.table.log.state import Options, Player, RoomState, TableState

KEYS = [f"{number:064x}" for number in range(6)]
START = History((Era(b"first", 0, 1, 1, 0, branch=True),), index=1)
_era_ids = (number.to_bytes(8) for number in count())

peers = st.integers(1, 6)
small_steps = st.sampled_from(["move", "seat", "elected", "branch"])
steps = st.lists(small_steps | peers, max_size=12)  # A number is a result of so many peers.
keys = st.sampled_from(KEYS)


def grown(history, steps):
    for step in steps:
        match step:
            case "move":
                history = history.with_move()
            case "elected":
                history = history.with_era(next(_era_ids), history.term + 1, branch=False)
            case "branch":
                history = history.with_era(next(_era_ids), history.term, branch=True)
            case int():
                history = history.with_result(max(history.results, default=0) + 1, step)
        history = replace(history, index=history.index + 1)
    return history


def table(history=START, seated=KEYS, voters=KEYS, **more):
    players = tuple(Player(key[-1], key=key) for key in seated)
    room = RoomState(voters[0], tuple(voters))
    return TableState(Options(make_rules("classic")), players, room, history, **more)


@st.composite
def families(draw):
    """Logs of one table. Each leaves one of the others at some point, under a host of its own."""
    logs = [grown(START, draw(steps))]
    for _ in range(4):
        first = draw(st.sampled_from(["elected", "branch"]))
        logs.append(grown(draw(st.sampled_from([START, *logs])), [first, *draw(steps)]))
    return logs


# Ranking


@given(families())
def test_ranking_is_a_total_order(logs):
    ranked = sorted(logs, key=History.rank)
    assert all(lower.rank() < higher.rank() for lower, higher in combinations(ranked, 2))


@given(steps, steps)
def test_a_log_ranks_above_every_earlier_copy_of_itself(shared, more):
    copies = [grown(START, shared)]
    for step in more:
        copies.append(grown(copies[-1], [step]))
    assert all(earlier.rank() < later.rank() for earlier, later in pairwise(copies))


@given(steps, st.integers(2, 6), steps, st.data())
def test_fewer_people_never_outrank_a_result_or_a_hand_in_play(shared, more, then, data):
    fork, fewer = grown(START, shared), st.integers(1, more - 1)
    theirs = grown(fork, ["branch", *data.draw(st.lists(small_steps | fewer, max_size=40))])
    theirs_in_play = theirs.rank(Company(data.draw(fewer), is_playing=True))
    assert grown(fork, [more, *then]).rank() > theirs_in_play
    assert fork.rank(Company(more, is_playing=True)) > theirs_in_play


@given(steps, st.lists(st.sampled_from(["seat", "branch"])), steps.filter(bool), peers)
def test_a_table_that_is_only_reopened_gives_way_to_any_later_copy(shared, idling, later, come):
    last_night = grown(START, [*shared, "move"])
    reopened = grown(last_night, ["branch", *idling])
    assert grown(last_night, ["seat", *later]).rank() > reopened.rank(Company(come))


# Voting


@given(st.lists(st.tuples(st.integers(0, 6), keys, st.booleans())))
def test_a_peer_votes_for_one_candidate_in_a_term_and_never_goes_back(requests):
    ballot, votes = Ballot(), []
    for term, candidate, only_hears_of_it in requests:
        if only_hears_of_it:
            ballot = ballot.seeing(term)
        elif cast := ballot.cast(term, candidate):
            ballot = cast
            votes.append((term, candidate))
    assert len(set(votes)) == len(dict(votes)) and votes == sorted(votes)


@given(st.integers(0, MAX_TERM), st.integers(0, 2**62 - 1))
def test_no_claim_takes_a_term_far(ours, claimed):
    for ballot in Ballot(ours).seeing(claimed), Ballot(ours).cast(claimed, KEYS[0]) or Ballot(ours):
        assert ours <= ballot.term <= min(ours + 2**16, MAX_TERM)


@given(families(), keys, st.lists(keys, min_size=1, unique=True))
def test_only_someone_seated_with_no_lesser_log_is_fit_to_host(logs, candidate, seated):
    worst, *_, best = sorted(logs, key=History.rank)
    assert is_fit_to_host(candidate, best, table(worst, seated)) == (candidate in seated)
    assert not is_fit_to_host(candidate, worst, table(best, seated))


@given(st.lists(keys, min_size=1, unique=True), st.lists(keys, min_size=1, unique=True))
def test_voters_come_to_be_the_seated_by_steps_whose_majorities_overlap(seated, voters):
    state = table(seated=seated, voters=voters)
    sides = [side for size in range(7) for side in combinations(KEYS, size)]
    while changed := next(voter_changes(state, KEYS), None):
        after = replace(state, room=replace(state.room, voters=changed))
        for side in (side for side in sides if is_majority(state, side)):
            assert not is_majority(after, set(KEYS) - set(side))
        state = after
    assert set(state.voters) == {*seated, state.host}


# Adoption


@given(steps, steps, st.integers(0, 3 * MAX_ERAS))
def test_a_later_copy_costs_nothing_however_many_hosts_it_has_had(shared, more, hosts):
    ours = grown(START, shared)
    theirs = grown(ours, [*more, *["elected"] * hosts])
    assert adoption.loss_from(table(theirs), table(ours), b"table") is None


@given(steps, st.integers(1, 5), steps, st.booleans())
def test_play_that_another_log_lacks_is_kept_or_told(shared, moves, elsewhere, was_scored):
    fork = grown(START, shared)
    ours = grown(fork, ["move"] * moves + ([2] if was_scored else []))
    loss = adoption.loss_from(table(grown(fork, ["elected", *elsewhere])), table(ours), b"table")
    assert isinstance(loss, adoption.LostBranch) if was_scored else loss == adoption.TookBack(moves)


@given(st.sampled_from(["term", "index", "hand"]), st.integers(2**25, 2**62 - 1))
def test_no_log_with_a_number_that_play_could_not_reach_is_taken(field, number):
    theirs = {
        "term": table(START.with_era(b"next", number, branch=False)),
        "index": table(replace(START, index=number)),
        "hand": table(hand=number),
    }[field]
    assert not adoption.is_plausible(theirs, table())
    assert adoption.is_plausible(theirs, None) == (number < 2**35)
