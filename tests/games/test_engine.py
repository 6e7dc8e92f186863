"""Games that a user defines."""

import doctest
import pickle
import random
from itertools import count

import games_oracle as oracle
import pytest

import loshu
from loshu import games


@games.Ruleset
def kayles(pins):
    for left in range(pins):
        yield from (games.Split(left, pins - left - k) for k in (1, 2) if left + k <= pins)


def test_splits_values_and_sums():
    assert [kayles(n).value() for n in range(80)] == oracle.heap_values("0.77", 80)
    assert kayles(4, 9).value() == (kayles(4) + games.Kayles(9)).value()
    total = kayles(7) + games.Nim(1) + games.Turtles("UUU")
    assert {total.after(move).value() for move in total.winning_moves()} == {0}
    misere = [kayles(n).outcome(misere=True) for n in range(13)]
    assert misere == [games.Kayles(n).outcome(misere=True) for n in range(13)]
    assert [n for n, outcome in enumerate(misere) if outcome == "loss"] == [1, 4, 9, 12]


def test_a_position_pickles_and_compares():
    position = games.Ruleset(oracle.nim)([1, 2])
    assert pickle.loads(pickle.dumps(games.solve(position))) == games.solve(position)
    assert position.after("0 2") == games.Ruleset(oracle.nim)((0, 2))


def test_a_long_game_needs_no_recursion():
    countdown = games.Ruleset(lambda n: [n - 1] if n else [])
    assert countdown(100_001).value() == 1
    assert games.solve(countdown(50_000), misere=True).distance == 50_000


@pytest.mark.parametrize("seed", range(60))
def test_random_graphs_with_cycles_and_two_sets_of_moves(seed):
    rng, partisan, misere = random.Random(seed), seed % 2, seed % 3 == 0
    edges = {
        (n, side): rng.sample(range(12), rng.randrange(4)) for n in range(12) for side in (0, 1)
    }
    rules = games.Ruleset(
        (lambda n, player: edges[n, player == "right"]) if partisan else (lambda n: edges[n, 0])
    )

    def options(state):
        return [(n, partisan - state[1]) for n in edges[state]]

    known = oracle.distances(edges if partisan else [(n, 0) for n in range(12)], options, misere)
    for n in range(12):
        solution = games.solve(rules(n), misere=misere, retrograde=True)
        assert (solution.outcome, solution.distance) == known.get((n, 0), ("draw", None))
        assert rules(n).outcome(misere=misere) == solution.outcome
        assert all(known[move.after, partisan][0] == "loss" for move in solution.moves)
        assert all((move.after, partisan) not in known for move in solution.drawing_moves)
        assert bool(solution.drawing_moves) == (solution.outcome == "draw")
        # Any listed move will do, against any defence.
        position, moves = rules(n), solution.moves
        for _ in range(30):
            if moves and (
                replies := list((position := position.after(rng.choice(moves))).options())
            ):
                position = rng.choice(replies)
                moves = position.winning_moves(misere=misere)
            else:
                break
        else:
            pytest.fail("the winner went round in circles")


def test_a_disguise_is_confirmed_or_has_a_smallest_counterexample():
    nim = games.Ruleset(oracle.nim)
    assert games.check_disguise(nim((3, 4)), lambda heaps: heaps) == games.Disguise(20)
    wrong = games.check_disguise(kayles(30), lambda pins: pins)
    assert (wrong.confirmed, wrong.counterexample, wrong.heaps, wrong.value) == (False, 4, (4,), 1)
    ring = games.Ruleset(lambda n: [[], [0], [3], [2, 1]][n])
    assert games.check_disguise(ring(2), lambda n: n % 2).outcome == "draw"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "options",
    [lambda n: [n + 1], lambda n: (0 for _ in count()) if n else [], lambda n: count(n + 1)],
)
def test_the_state_limit(options, misere):
    with pytest.raises(loshu.LimitError, match="too large"):
        games.solve(games.Ruleset(options)(1), misere=misere, max_states=1000)


def test_out_of_time_is_unknown():
    solution = games.solve(games.Ruleset(lambda n: [n + 1])(0), timeout=0)
    assert (solution.outcome, solution.value, solution.timed_out) == ("unknown", None, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(lambda n: None, "must give a list"), (lambda n: [{1: 2}], "can't hold a dict")],
)
def test_faulty_rules_are_explained(options, cause):
    with pytest.raises(loshu.IllegalError, match=cause):
        games.Ruleset(options)(1).value()


def test_a_player_keeps_two_games_apart():
    two, three = (games.Ruleset(lambda n, most=most: range(max(n - most, 0), n)) for most in (2, 3))
    player = games.Player(misere=True)
    assert [player.outcome(position) for position in (two(10), three(5))] == ["loss", "loss"]


@pytest.mark.parametrize("misere", [False, True])
def test_positions_that_grow_without_end_are_stopped(misere):
    with pytest.raises(loshu.LimitError, match="MB of positions"):
        games.Ruleset(lambda text: [text + "a" * 10**6])("").outcome(misere=misere)


def test_a_player_argument_with_a_default_is_still_a_player():
    rules = games.Ruleset(lambda n, player="left": [n - 1] if n and player == "left" else [])
    assert (rules(2).outcome(), rules(2, mover="right").outcome()) == ("win", "loss")


def test_a_line_of_play_that_outlasts_the_kept_frames():
    @games.Ruleset
    def taking(heap):
        yield from (heap - take for take in (1, 3, 4) if take <= heap)

    assert taking(5003).value() == 3
    assert [taking.values[heap] for heap in range(4998)] == [0, 1, 0, 1, 2, 3, 2] * 714


@pytest.mark.parametrize("name", games.__all__)
def test_the_examples_in_docstrings(name):
    examples = doctest.DocTestParser().get_doctest(getattr(games, name).__doc__, {}, name, "", 0)
    assert not doctest.DocTestRunner().run(examples).failed
