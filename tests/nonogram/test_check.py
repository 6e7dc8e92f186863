import random
from dataclasses import replace
from itertools import combinations

import nonogram_oracle as oracle
import numpy as np
import pytest

from loshu import nonogram
from loshu.core.cell import Cell, cells_at
from loshu.core.deadline import Deadline
from loshu.draw.scene import Ring
from loshu.nonogram import diagnosis, search


def report_on(picture):
    return nonogram.check(nonogram.Puzzle.from_picture(picture))


def names(places):
    return [str(place) for place in places]


@pytest.mark.parametrize("by_learning", [False, True])
@pytest.mark.parametrize("colours", [1, 2])
def test_reports_agree_with_brute_force(colours, by_learning, monkeypatch):
    if by_learning:
        monkeypatch.setattr(search, "patience", lambda board: 0)
    rng, seen = random.Random(colours), set()
    for _ in range(120):
        rows, columns = oracle.random_clues(rng, colours)
        found = oracle.solutions(rows, columns)
        report = nonogram.check(nonogram.Puzzle(rows, columns))
        seen.add(report.verdict)
        if len(found) > 1:
            varying = np.argwhere(np.ptp(found, axis=0))
            assert list(report.open) == [tuple(cell) for cell in varying]
            assert_components_switch_alone(report, found)
        elif not found:
            assert_conflict_is_minimal(report)
    assert len(seen) == 3


@pytest.mark.parametrize(("colours", "side"), [(1, 15), (2, 17), (3, 19)])
def test_learning_and_search_find_the_same_open_cells(colours, side, monkeypatch):
    rng = random.Random(colours)
    monkeypatch.setattr(search, "patience", lambda board: 0)
    for _ in range(8):
        picture = oracle.random_picture(rng, side, side, colours, density=0.33)
        board, known = (
            nonogram.Puzzle(*oracle.clues_of(picture)).board,
            bytes(np.ravel(picture).tolist()),
        )
        by_learning = diagnosis.open_cells(board, known, Deadline())
        with monkeypatch.context() as patch:
            patch.setattr(search, "MAX_VARIABLES", 0)
            assert diagnosis.open_cells(board, known, Deadline()) == by_learning


def assert_components_switch_alone(report, found):
    first, second = map(np.array, report.solutions)
    assert sorted(c for part in report.components for c in part.cells) == report.differences()
    for component in report.components:
        mixed, cells = first.copy(), tuple(np.transpose(component.cells))
        mixed[cells] = second[cells]
        assert tuple(map(tuple, mixed)) in found


def assert_conflict_is_minimal(report):
    board = report.puzzle.board

    def solutions(lines):
        clues = [clue if board.line(i) in lines else None for i, clue in enumerate(board.clues)]
        part = replace(board, clues=tuple(clues))
        return [part.accepts(picture) for picture in search.solutions(part, 1, Deadline())]

    assert solutions(report.conflict) == []
    for fewer in combinations(report.conflict, len(report.conflict) - 1):
        assert solutions(fewer) == [True]


def test_what_a_unique_puzzle_needs():
    assert report_on([[1, 1], [1, 0]]).needs == "line"
    dominoes = [[3], [1], [3, 1], [1], [3, 1], [1], [3, 1], [1], [3, 1], [1], [3, 1], [1], [1]]
    report = nonogram.check(nonogram.Puzzle(dominoes, [clue[::-1] for clue in dominoes[::-1]]))
    assert (report.verdict, report.needs, len(report.stalled)) == ("unique", "search", 169)
    assert report_on([[0, 0, 0, 1], [1, 0, 1, 0], [0, 1, 1, 1], [0, 1, 0, 0]]).needs == "probing"


def test_kinds_of_component():
    def kinds(picture):
        return [component.kind for component in report_on(picture).components]

    assert kinds([[1, 0], [0, 1]]) == ["elementary"]
    assert kinds(np.diag([0, 1, 1, 0])) == ["isolated"]
    assert kinds([[1, 0, 0], [0, 0, 1]]) == ["larger"]


def test_plain_causes_come_first():
    report = nonogram.check(nonogram.Puzzle([[2, 1], [1]], [[2], [1], [1]]))
    assert names(report.conflict) == ["r1"]
    assert 'Row 1 has 3 cells, but its clue "2 1" needs 4.' in str(report)
    report = nonogram.check(nonogram.Puzzle([[(1, 1), (1, 2)]], [[(1, 1)], [(1, 1)]]))
    assert report.totals == ((1, 1, 2), (2, 1, 0))
    assert [(str(t.line), t.clue) for t in report.typos] == [("c2", ((1, 2),))]


def test_a_given_cell_can_be_in_the_conflict():
    report = nonogram.check(nonogram.Puzzle([[2], [0]], [[1], [1]], givens=[[None, 0], [None] * 2]))
    assert names(report.conflict) == ["r1", "r1c2"]


@pytest.mark.parametrize("colours", [1, 3])
def test_a_mistyped_number_is_found(colours):
    rng = random.Random(2)
    for _ in range(25):
        clues = oracle.clues_of(oracle.random_picture(rng, 12, 10, colours, density=0.65))
        side = rng.randrange(2)
        number = rng.choice([number for number, clue in enumerate(clues[side]) if clue])
        right = clues[side][number]
        j = rng.randrange(len(right))
        wrong = (right[j][0] + rng.choice([1, 2, 10]), right[j][1])
        clues[side][number] = (*right[:j], wrong, *right[j + 1 :])
        typos = nonogram.check(nonogram.Puzzle(*clues)).typos
        assert ((("row", "column")[side], number), right) in [typo[:2] for typo in typos]


def test_the_goal_tells_which_mend_was_meant():
    clues = [[2], [1]], [[2], [2]]
    for goal, line in (([[1, 1], [1, 1]], "r2"), ([[1, 1], [1, 0]], "c2")):
        assert str(nonogram.check(nonogram.Puzzle(*clues, solution=goal)).typos[0].line) == line


def test_an_answer_is_right_if_it_fits_the_clues():
    puzzle = nonogram.Puzzle.from_picture([[1, 0], [0, 1]])
    assert nonogram.check(puzzle, answer=".#\n#.").ok
    report = nonogram.check(puzzle, answer=[[1, 0], [1, None]])
    assert (report.ok, names(report.answer.lines)) == (False, ["c1", "c2"])


def test_a_goal_and_a_players_entries():
    puzzle = nonogram.Puzzle([[2], [1]], [[2], [1]], solution=[[1, 1], [0, 1]])
    report = nonogram.check(puzzle)
    assert (report.ok, names(report.stated_solution.wrong)) == (False, ["r2c1", "r2c2"])
    for value, right in ((0, True), (1, False)):
        played = replace(puzzle, solution=None, entries=[[None, None], [None, value]])
        assert nonogram.check(played).entries.right is right


def test_a_conflict_is_drawn_in_the_order_of_the_report():
    givens = [[1, None, 1, None, 1, None, 1, None, 1]]
    report = nonogram.check(nonogram.Puzzle([[1] * 4], [[1], []] * 4 + [[]], givens=givens))
    report = replace(report, typos=(), conflict=(*report.conflict, *cells_at(range(8), 9)))
    rings = [item for item in report.figure().panels[0].items if isinstance(item, Ring)]
    cells = [cell for cell in report.conflict if isinstance(cell, Cell)]
    assert [ring.column - 4 for ring in rings[: len(cells)]] == [cell.column for cell in cells]
