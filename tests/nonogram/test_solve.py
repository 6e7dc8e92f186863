import math
import pickle
import random

import nonogram_oracle as oracle
import numpy as np
import pytest

import loshu
from loshu import _native, nonogram
from loshu.core.deadline import Deadline
from loshu.nonogram import search, switching
from loshu.nonogram.board import Board


@pytest.mark.parametrize("length", [1, 7, 14, 62, 63, 64, 65, 127, 128, 129, 255, 256, 257, 500])
@pytest.mark.parametrize("colours", [1, 3, 32])
def test_the_line_solver_is_complete(length, colours):
    rng = random.Random(length * colours)
    outcomes = set()
    for _ in range(25 if length < 100 else 8):
        cells = []
        while len(cells) < length:
            run = rng.choice([1, 1, 2, 3, 1 + length // 4])
            cells += [rng.choice([0, rng.randint(1, colours)])] * run
        cells = cells[:length]
        # Mostly known, so that brute force can list a long line's placements.
        allowed = [{colour} for colour in cells]
        edges = [p for p in range(length) if p % 64 in (0, 63) or cells[p] != cells[p - 1]]
        for centre in rng.sample(edges, min(len(edges), 4)):
            for place in range(max(0, centre - 3), min(length, centre + 4)):
                allowed[place] |= {
                    0,
                    *rng.choices(cells, k=3),
                    *cells[max(0, place - 2) : place + 3],
                }
        if rng.random() < 0.4:
            allowed[rng.randrange(length)] = {rng.randint(0, min(colours, 2))}
        clue = oracle.clue_of(cells)
        lines = list(oracle.placements(clue, allowed))
        limits = tuple((place, sum(1 << c for c in cell)) for place, cell in enumerate(allowed))
        expected = [sum(1 << c for c in set(cell)) for cell in zip(*lines, strict=True)]
        for shape, clues in (
            ((length, 1), (clue, *[None] * length)),
            ((1, length), (*[None] * length, clue)),
        ):
            masks = Board(*shape, colours, clues, limits).deduce(Deadline())
            assert list(masks or []) == expected
        outcomes.add(bool(lines))
    assert True in outcomes


@pytest.mark.parametrize("stage", ["search", "learning", "search alone"])
@pytest.mark.parametrize("colours", [1, 2, 3])
def test_verdicts_and_counts_agree_with_brute_force(colours, stage, monkeypatch):
    if stage != "search":
        monkeypatch.setattr(search, "patience", lambda board: 0)
    if stage == "search alone":
        monkeypatch.setattr(search, "MAX_VARIABLES", 0)
    rng, seen = random.Random(colours), set()
    for _ in range(150):
        rows, columns = oracle.random_clues(rng, colours)
        expected = oracle.solutions(rows, columns)
        puzzle = nonogram.Puzzle(rows, columns)
        result = nonogram.solve(puzzle)
        assert len(set(result.solutions) & set(expected)) == min(len(expected), 2)
        assert result.verdict == ("none", "unique", "multiple")[min(len(expected), 2)]
        assert nonogram.count(puzzle) == loshu.Count(len(expected), exact=True)
        assert nonogram.count(puzzle, limit=3) == loshu.Count(
            min(len(expected), 3), len(expected) <= 3
        )
        seen.add(result.verdict)
    assert len(seen) == 3


def learnt(board, known=b"", dead_ends=search.ENDLESS, effort=0):
    found, finished = _native.nonogram_learn(
        board, known, dead_ends, effort, search.MAX_VARIABLES, Deadline()
    )
    assert finished
    return found


@pytest.mark.parametrize("colours", [1, 2, 3])
def test_learning_finds_another_solution_if_there_is_one(colours):
    rng = random.Random(9)
    for _ in range(60):
        rows, columns = oracle.random_clues(rng, colours, most=6)
        board = nonogram.Puzzle(rows, columns).board
        expected = {bytes(sum(picture, ())) for picture in oracle.solutions(rows, columns)}
        for known in (b"", *expected):
            found, others = learnt(board, known), expected - {known}
            assert len(others.intersection(found)) == len(found) == bool(others)


@pytest.mark.parametrize("colours", [1, 2, 3])
def test_probing_runs_loses_no_solution(colours):
    rng, gains = random.Random(colours), 0
    for _ in range(300):
        rows, columns = oracle.random_clues(rng, colours)
        board, expected = nonogram.Puzzle(rows, columns).board, oracle.solutions(rows, columns)
        masks = board.deduce(Deadline(), runs=True)
        for picture in expected:
            assert all(mask >> c & 1 for mask, c in zip(masks, sum(picture, ()), strict=True))
        gains += masks != board.deduce(Deadline())
    assert gains


@pytest.mark.parametrize(("width", "height"), [(24, 24), (70, 12), (9, 135)])
@pytest.mark.parametrize("colours", [1, 3])
def test_deductions_keep_a_large_grids_picture(width, height, colours):
    rng = random.Random(width + colours)
    for _ in range(4):
        picture = oracle.random_picture(rng, width, height, colours, density=0.4)
        board = nonogram.Puzzle(*oracle.clues_of(picture)).board
        masks = board.deduce(Deadline(), probing=True, runs=True)
        assert all(mask >> c & 1 for mask, c in zip(masks, np.ravel(picture).tolist(), strict=True))


def test_a_long_proof_starts_again_and_agrees_with_learning():
    for steps in (7, 8):
        board = nonogram.Puzzle(*oracle.staircase(steps)).board
        found, finished = _native.nonogram_search(board, b"", 2, search.ENDLESS, Deadline())
        assert (len(found), finished) == (1, True)
        assert (learnt(board), learnt(board, found[0])) == (found, [])
    # Two cells apart from the stairs can switch, whichever part is searched first.
    picture = np.pad(np.reshape(list(found[0]), (board.height, board.width)), (0, 3))
    picture[-2:, -2:] = np.eye(2)
    assert nonogram.solve(nonogram.Puzzle(*oracle.clues_of(picture.tolist()))).verdict == "multiple"


def test_searches_that_restart_agree_with_learning():
    rng, seen = random.Random(5), set()
    for seed in range(12):
        rows, columns = oracle.clues_of(oracle.random_picture(rng, 16, 16, density=0.33))
        if seed % 2:
            rng.shuffle(columns)
        board = nonogram.Puzzle(rows, columns).board
        found, finished = _native.nonogram_search(board, b"", 1, search.ENDLESS, Deadline(), seed)
        assert finished
        assert len(found) == len(others := learnt(board))
        assert all(
            oracle.clues_of(np.reshape(list(p), (16, 16)).tolist()) == (rows, columns)
            for p in found + others
        )
        seen.add(bool(found))
    assert len(seen) == 2


@pytest.mark.parametrize("colours", [1, 2])
def test_the_search_takes_turns_with_stalled_learning(colours):
    rng = random.Random(colours)
    for _ in range(60):
        rows, columns = oracle.random_clues(rng, colours)
        found = learnt(nonogram.Puzzle(rows, columns).board, dead_ends=0, effort=10**7)
        expected = {bytes(sum(picture, ())) for picture in oracle.solutions(rows, columns)}
        assert len(expected.intersection(found)) == len(found) == bool(expected)


def test_all_pictures_of_order_three():
    pictures = [[[n >> 3 * r + c & 1 for c in range(3)] for r in range(3)] for n in range(512)]
    reports = [nonogram.check(nonogram.Puzzle(*oracle.clues_of(p))) for p in pictures]
    assert sum(report.verdict == "unique" for report in reports) == 384
    assert sum(report.line_solvable for report in reports) == 384


def test_a_count_may_need_thousands_of_guesses_at_once():
    """Each blank settles only its own cell, and large regions are dropped and found again."""
    board = nonogram.Puzzle([[1]] * 80, [[1]] * 80).board
    known = np.eye(80, dtype=np.uint8)[::-1].tobytes()
    counted, finished = search.tally(board, known, 1000, Deadline())
    assert finished
    assert counted >= 1000


def test_counts_that_no_listing_could_reach():
    assert nonogram.count(nonogram.Puzzle([[1]] * 11, [[1]] * 11)).count == math.factorial(11)
    # Walls keep these rooms apart, though they share rows and columns.
    room = np.pad(np.pad([[1, 0], [0, 1]], 1), 1, constant_values=2)
    rooms = nonogram.Puzzle.from_picture(np.tile(room, (10, 10)))
    assert nonogram.count(rooms) == loshu.Count(2**100, exact=True)
    assert nonogram.count(rooms, limit=10**6) == loshu.Count(10**6, exact=False)
    assert len(loshu.Count(2**15_000, True).to_json()["count"]) == 4516


def test_worked_examples():
    def count(picture):
        return nonogram.count(nonogram.Puzzle.from_picture(picture)).count

    assert count([[1, 0], [0, 1]]) == count(np.indices((6, 6)).sum(axis=0) % 2) == 2
    assert count(np.diag([0, 1, 1, 0, 0, 1, 1, 0])) == 24
    assert nonogram.count(nonogram.Puzzle([[1, 1, 1], [1]], [[1], [0]] * 3 + [[1]])).count == 4
    line = Board(15, 1, 1, (((3, 1), (6, 1), (2, 1)), *[None] * 15))
    assert [p + 1 for p, mask in enumerate(line.deduce(Deadline())) if mask == 2] == [
        3,
        7,
        8,
        9,
        10,
    ]


@pytest.mark.parametrize("colours", [1, 2])
def test_switches_are_solutions_in_any_combination(colours):
    rng, most = random.Random(3), 0
    for _ in range(200):
        puzzle = nonogram.Puzzle.from_picture(oracle.random_picture(rng, 12, 12, colours))
        picture = bytearray(sum(puzzle.solution, ()))
        found = list(switching.switches(puzzle.board, bytes(picture)))
        most = max(most, len(found))
        for a, b, beside, below in rng.sample(found, len(found)):
            picture[beside] = picture[below] = picture[a]
            picture[a] = picture[b] = 0
            assert puzzle.board.accepts(bytes(picture))
    assert most > 2


def test_given_cells_bind():
    puzzle = nonogram.Puzzle([[1], [1]], [[1], [1]], givens=[[0, None], [None, None]])
    assert nonogram.solve(puzzle).solution == ((0, 1), (1, 0))


def test_the_goal_comes_first_and_a_wrong_one_misleads_nothing():
    for goal in ([[1, 0], [0, 1]], [[0, 1], [1, 0]]):
        assert nonogram.solve(nonogram.Puzzle.from_picture(goal)).solutions[0] == tuple(
            map(tuple, goal)
        )
    puzzle = nonogram.Puzzle([[2], [1]], [[2], [1]], solution=[[1, 1], [0, 1]])
    assert nonogram.solve(puzzle).solution == ((1, 1), (1, 0))


def test_the_largest_size():
    y, x = np.indices((500, 500))
    picture = np.where((x - 250) ** 2 + (y - 240) ** 2 < 245**2, 1 + (x + 2 * y) // 47 % 32, 0)
    result = nonogram.solve(nonogram.Puzzle(*oracle.clues_of(picture.tolist())))
    assert np.array_equal(result.solution, picture)


def test_out_of_time():
    noise = oracle.random_picture(random.Random(1), 90, 90, density=0.3)
    result = nonogram.solve(nonogram.Puzzle(*oracle.clues_of(noise)), timeout=0.05)
    assert (result.verdict, result.solutions) == ("unknown", ())
    count = nonogram.count(nonogram.Puzzle([[1]] * 60, [[1]] * 60), timeout=0.2)
    assert (count.exact, count.timed_out) == (False, True)
    assert count.count < math.factorial(60)


def test_values_compare_hash_pickle_and_draw():
    puzzle = nonogram.Puzzle.from_picture([[1, 2, 0], [0, 1, 1]], credits=loshu.Credits("<T>"))
    for value in (puzzle, nonogram.solve(puzzle), nonogram.check(puzzle)):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
        assert "&lt;T&gt;" in value._repr_svg_()
        assert str(value).startswith("<T>\n")
