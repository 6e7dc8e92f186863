"""Each built-in game against its plain rules, and each closed form against the general engine."""

import pickle
import random
from itertools import product

import games_oracle as oracle
import numpy as np
import pytest
from game_cases import ALL, CYCLIC, IMPARTIAL

import loshu
from loshu import IllegalError, games
from loshu.games.rules import fibonacci
from loshu.games.rules.heaps import HeapGame, Take

ENGINE = games.Ruleset(lambda position: position.options())


@pytest.mark.parametrize("name", ALL)
def test_the_moves_are_those_of_the_rules_and_read_back(name):
    states, options, build, state_of = ALL[name]
    for state in states:
        position = build(state)
        assert sorted(map(state_of, position.options())) == sorted(options(state))
        assert all(position.after(m.typed()) == position.after(m) for m in position.moves())
        assert games.parse(position.spelt()) == position == pickle.loads(pickle.dumps(position))


@pytest.mark.parametrize("name", ALL)
def test_no_typed_move_is_illegal(name):
    states, _, build, _ = ALL[name]
    texts = [" ".join(t) for n in (1, 2, 3) for t in product("0123479", repeat=n)]
    for position in map(build, random.Random(1).sample(states, 6)):
        legal = set(position.moves())
        for text in [*texts, "", "1 +1", "2 +9", "both 1", "both 99", "1 -1", "1 1.5"]:
            try:
                assert position.read_move(text) in legal
            except loshu.LoshuError as error:
                reason = error.cause
                assert reason.endswith(".")


@pytest.mark.parametrize("name", IMPARTIAL)
def test_values_and_winning_moves(name):
    states, options, build, state_of = IMPARTIAL[name]
    value = oracle.valuer(options)
    for state in states:
        position = build(state)
        assert position.value() == value(state) == ENGINE(position).value()
        for extra in (0, 1, 6):  # a sum asks for moves to other values than 0
            total = position + games.Nim(extra)
            reached = [
                total.after(move).parts[0] for move in total.winning_moves() if move.part == 1
            ]
            wanted = [option for option in options(state) if value(option) == extra]
            assert sorted(map(state_of, reached)) == sorted(wanted)
        solution = games.solve(position)
        for move in position.moves():
            before, after = solution.nim_move(move)
            assert before ^ after == value(state) ^ position.after(move).value()


@pytest.mark.parametrize("name", IMPARTIAL)
def test_misere_play(name):
    states, options, build, state_of = IMPARTIAL[name]
    states = states if name == "nim" else random.Random(2).sample(states, 25)
    known = oracle.distances(states, options, misere=True)
    for state in states:
        position = build(state)
        assert position.outcome(misere=True) == known[state][0]
        reached = [state_of(position.after(move)) for move in position.winning_moves(misere=True)]
        assert sorted(reached) == sorted(o for o in options(state) if known[o][0] == "loss")


@pytest.mark.parametrize("name", CYCLIC)
def test_the_cyclic_games_by_their_true_rules(name):
    states, options, build, state_of = CYCLIC[name]
    known = oracle.distances(states, options)
    for state in states:
        position = build(state)
        assert position.outcome() == known[state][0]
        progress = [
            move
            for move in position.moves()
            if known[state_of(option := position.after(move))][0] == "loss"
            if sum(option.heaps()) < sum(position.heaps())
        ]
        assert sorted(position.winning_moves()) == sorted(progress)
    for state in states[::17]:
        solution = games.solve(build(state), retrograde=True)
        assert (solution.outcome, solution.distance) == known[state]
    assert games.check_disguise(build(states[-1]), lambda position: position.heaps())


def stalling(position, rng):
    moves = list(position.moves())
    return rng.choice([m for m in moves if position.moved(m).reply_to(m)] or moves[:1])


def randomly(position, rng):
    return rng.choice(list(position.moves()))


def perfect_player_wins(position, opponent, player, rng):
    last = None
    for _ in range(60):
        if (move := player.choose(position, last)) is None:
            return player.misere
        position = position.after(move)
        if not any(position.moves()):
            return not player.misere
        last = opponent(position, rng)
        position = position.after(last)
    return False


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("opponent", [stalling, randomly])
def test_the_perfect_player_finishes_every_won_game(name, opponent):
    states, _, build, _ = ALL[name]
    for misere in (False, True):
        rng, player = random.Random(3), games.Player(misere=misere)
        starts = states if not misere or name == "nim" else states[-12:]
        for position in map(build, reversed(starts)):
            if player.outcome(position) == "win":
                assert perfect_player_wins(position, opponent, player, rng), position


def test_a_sum_with_partisan_parts_keeps_its_turns():
    total = games.parse("northcott W..B .WB. + poker 2 reserves 1 0 + kayles 3")
    assert games.check_disguise(total, lambda position: position.heaps())
    assert total.after("3: 1").parts[0].player == "black"
    assert perfect_player_wins(total, stalling, games.Player(), random.Random(4))


def test_the_worked_examples():
    turtles = games.Turtles("UDDDUUUDUD")
    assert (turtles.heaps(), turtles.value()) == ((1, 5, 6, 7, 9), 12)
    assert [turtles.after(move).value() for move in ("9", "9 3", "5 9")] == [5, 6, 0]
    assert [move.places for move in turtles.winning_moves()] == [(9, 5)]
    lost = [n for n in range(1, 100) if games.Fibonacci(n).outcome() == "loss"]
    assert lost == [1, 2, 3, 5, 8, 13, 21, 34, 55, 89]


def test_the_closed_forms_past_the_tables_agree_with_them(monkeypatch):
    heaps = [games.Fibonacci(n, max_take=r) for n in range(150) for r in range(0, n + 1, 3)]
    heaps += [games.Fibonacci(n) for n in (6765, 9999, 10_000)]
    by_values = [position.winning_moves() for position in heaps]
    monkeypatch.setattr(fibonacci, "MAX_FIBONACCI_VALUE_HEAP", -1)
    assert [position.winning_moves() for position in heaps] == by_values
    for position in map(games.Wythoff, product(range(60), repeat=2)):
        assert sorted(position.formula_moves()) == sorted(position.winning_moves())


@pytest.mark.parametrize(
    "text",
    ["nim 10^999 7^999", "fib 10^1000", "poker 10^999 5", "wythoff 10^999 7^999", "kayles 10^999"],
)
def test_heaps_of_a_thousand_digits(text):
    solution = games.solve(position := games.parse(text))
    assert solution.outcome == "win"
    assert all(position.after(move).outcome() == "loss" for move in solution.moves[:5])
    assert "digits)" in str(solution)


def test_a_million_heaps():
    heaps = np.random.default_rng(5).integers(1 << 40, size=10**6)
    total = int(np.bitwise_xor.reduce(heaps))
    moves = games.Nim(heaps).winning_moves()
    assert len(moves) == np.count_nonzero(heaps ^ total < heaps)
    assert moves[-1].before ^ moves[-1].after == total


def test_the_players_words():
    player, start = games.Player(), games.Northcott(".W.B", "W..B")
    assert "Type 2 2" in player.hint(start)
    assert player.remark(start, start.read_move("2 2")) is None
    assert "no progress" in player.remark(start, start.read_move("1 1"))
    assert "gives away the win" in player.remark(start, start.read_move("2 3"))


def test_a_fallible_player_errs_and_repeats_with_its_seed():
    start = games.Nim(3, 4, 5)
    runs = [games.Player(mistakes=0.5, seed=1) for _ in range(2)]
    first, second = ([player.choose(start) for _ in range(40)] for player in runs)
    assert first == second
    assert {start.after(move).outcome() for move in first} == {"win", "loss"}


def test_a_new_heap_game_takes_only_its_own_moves():
    class Halves(HeapGame):
        def moves(self):
            return (Take(1, self.sizes[0], self.sizes[0] - n) for n in range(1, self.sizes[0] // 2))

    assert Halves(9).after("2").sizes == (7,)
    with pytest.raises(IllegalError, match="don't allow"):
        Halves(9).after("9")


def test_a_part_of_a_sum_that_has_no_heaps():
    with pytest.raises(loshu.UnreadableError, match="the heaps are missing"):
        games.parse("dawson 13 + ;")
