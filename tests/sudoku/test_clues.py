import math
import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import sudoku_oracle as oracle
from sudoku_oracle import CLASSIC, SEVENTEEN, SOLVED, flat, square

import loshu
from loshu import sudoku
from loshu.core.bits import members
from loshu.core.deadline import Deadline
from loshu.grid import processor
from loshu.grid.explaining.techniques.layout import set_of
from loshu.sudoku import Boxes, Puzzle
from loshu.sudoku.maths.clue_search import Branch, ClueSearch

RICH = "639241785284765193517983624123857946796432851458619237342178569861594372975326418"
OF_SEVENTEEN = "915326784384719256627548319792483561538162947461975823276891435143257698859634172"
CYCLIC = "147258369258369147369147258471582693582693471693471582714825936825936714936714825"


def bits(cells, size):
    return sum(1 << row * size + column for row, column in cells)


def clue_bits(puzzle):
    return sum(1 << cell for cell, value in enumerate(flat(puzzle.givens)) if value)


def random_grid(seed, box):
    size = box[0] * box[1]
    (cells,) = oracle.solutions([0] * size**2, oracle.units(size, box), 1, random.Random(seed))
    return Puzzle(square(cells), [Boxes(*box)])


def changes(grid, box, cells):
    """Where each other solution differs, when those cells are emptied."""
    values = flat(grid.givens)
    emptied = [0 if cell in cells else value for cell, value in enumerate(values)]
    others = oracle.solutions(emptied, oracle.units(grid.size, box))
    return {sum(1 << c for c in cells if other[c] != values[c]) for other in others} - {0}


@cache
def degrees_by_definition(grid):
    """Of each of the 65,536 sets of cells of a 4×4 grid."""
    every, degrees = np.arange(1 << 16), np.zeros(1 << 16, int)
    is_unavoidable = np.zeros(1 << 16, bool)
    for change in changes(grid, (2, 2), range(16)):
        is_unavoidable |= every & change == change
    for size in range(1, 17):
        sets = every[is_unavoidable & (np.bitwise_count(every) == size)]
        smaller = [np.where(sets >> c & 1, degrees[sets ^ 1 << c], 99) for c in range(16)]
        degrees[sets] = 1 + np.min(smaller, axis=0)
    return degrees.tolist()


@pytest.fixture(params=processor._AVAILABLE)
def _each_kernel(request, monkeypatch):
    monkeypatch.setenv("LOSHU_KERNEL", request.param)


@pytest.mark.parametrize("grid", sudoku.distinct_grids(4))
def test_sets_of_each_degree_against_the_definition(grid):
    degrees = degrees_by_definition(grid)
    for degree in range(1, 6):
        minimal = [
            cells
            for cells, own in enumerate(degrees)
            if own == degree
            and all(degrees[cells ^ 1 << c] < own for c in range(16) if cells >> c & 1)
        ]
        for size in (9, 12, 16):
            found = sudoku.unavoidable(grid, size=size, degree=degree).sets
            wanted = [cells for cells in minimal if cells.bit_count() <= size]
            assert sorted(bits(each.cells, 4) for each in found) == wanted
    for cells in random.Random(1).sample(range(1, 1 << 16), 200):
        places = [divmod(cell, 4) for cell in range(16) if cells >> cell & 1]
        assert sudoku.degree_of(grid, places).degree == degrees[cells]


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (2, 4), (3, 3)])
def test_the_sets_within_any_cells_are_those_that_a_solver_finds(box):
    rng, grid = random.Random(2), random_grid(2, box)
    found = [bits(each.cells, grid.size) for each in sudoku.unavoidable(grid, size=13).sets]
    seen = 0
    for _ in range(8):
        cells = rng.sample(range(grid.size**2), {6: 27, 8: 41, 9: 50}[grid.size])
        small = {change for change in changes(grid, box, cells) if change.bit_count() <= 13}
        minimal = {one for one in small if all(other & ~one for other in small - {one})}
        outside = ~sum(1 << cell for cell in cells)
        assert {each for each in found if not each & outside} == minimal
        seen += len(minimal)
    assert seen


def test_published_numbers_of_sets(corpus):
    for line in (corpus / "sudoku" / "ua12_counts.txt").read_text().splitlines():
        grid, _, *counts = line.split()
        by_size = Counter(sudoku.unavoidable(sudoku.parse(grid)).by_size())
        assert by_size == Counter(
            dict(zip((4, 6, 8, 9, 10, 11, 12), map(int, counts), strict=True))
        )


def test_the_worked_examples():
    by_size = sudoku.unavoidable(sudoku.parse(RICH)).by_size()
    assert by_size == {4: 2, 6: 14, 8: 18, 9: 10, 10: 69, 11: 57, 12: 201}
    cells = tuple(loshu.Cell(row, column) for row in range(3) for column in (0, 3, 6))
    found = sudoku.degree_of(sudoku.parse(CYCLIC), " ".join(map(str, cells)))
    assert (found.cells, found.degree) == (cells, 2)
    assert found in sudoku.unavoidable(sudoku.parse(CYCLIC), size=9, degree=2).sets


@pytest.mark.usefixtures("_each_kernel")
@pytest.mark.parametrize("grid", sudoku.distinct_grids(4))
@pytest.mark.parametrize("clues", [0, 3, 4, 5, 6, 13, 16])
def test_the_search_against_the_definition(grid, clues):
    degrees = degrees_by_definition(grid)
    wanted = [c for c in range(1 << 16) if c.bit_count() == clues and not degrees[c ^ 0xFFFF]]
    found = sudoku.search(grid, clues)
    assert found.exact
    assert sorted(map(clue_bits, found.puzzles)) == wanted


@pytest.mark.usefixtures("_each_kernel")
@pytest.mark.parametrize("known", [1.0, 0.05, 0])
def test_a_branch_of_a_full_size_search_against_the_solver(known):
    """The sets that the search starts with change its speed, and never its answer."""
    rng, grid = random.Random(3), sudoku.parse(SOLVED)
    whole = ClueSearch.of(Boxes(3, 3), grid.board, Deadline())
    search = whole._replace(sets=whole.sets[: 2 * int(known * len(whole.sets) / 2)])
    clues = [cell for cell, mark in enumerate(CLASSIC) if mark != "."]
    for taken, spare, more in [(3, 25, 3), (5, 14, 6), (8, 8, 9), (11, 5, 12)]:
        rng.shuffle(clues)
        kept, cells = (
            clues[taken:],
            clues[:taken] + rng.sample(sorted({*range(81)} - {*clues}), spare),
        )
        choices = list(combinations(cells, more))
        puzzles = np.zeros((len(choices), 81), np.uint8)
        puzzles[:, kept] = 1
        np.put_along_axis(puzzles, np.array(choices), 1, axis=1)
        verdicts = sudoku.solve_many(puzzles * np.array(flat(grid.givens), np.uint8)).verdicts
        top = Branch(sum(1 << c for c in kept), sum(1 << c for c in cells), more)
        wanted = [
            top.clues + sum(1 << c for c in choices[at])
            for at in np.flatnonzero(verdicts == "unique")
        ]
        found = [
            base + sum(added)
            for part in search.split(top, 2, Deadline())
            for base, free, left in search.puzzles(10**9, part, Deadline())
            for added in combinations([1 << c for c in range(81) if free >> c & 1], left)
        ]
        assert wanted
        assert sorted(found) == sorted(wanted)


@pytest.mark.usefixtures("_each_kernel")
@pytest.mark.parametrize("spare", [63, 64, 65, 66])
def test_branches_with_about_as_many_open_cells_as_a_word_has_bits(spare):
    rng, grid = random.Random(spare), sudoku.parse(OF_SEVENTEEN)
    clues = [cell for cell, value in enumerate(sudoku.parse(SEVENTEEN).board.givens) if value]
    rng.shuffle(clues)
    cells = clues[15:] + rng.sample(sorted({*range(81)} - {*clues}), spare - 2)
    choices = np.array([[*clues[:15], *added] for added in combinations(cells, 3)])
    puzzles = np.zeros((len(choices), 81), np.uint8)
    np.put_along_axis(puzzles, choices, np.array(flat(grid.givens))[choices], axis=1)
    wanted = choices[sudoku.solve_many(puzzles).verdicts == "unique"].tolist()
    top = Branch(set_of(clues[:15]), set_of(cells), 3)
    found = [
        base | set_of(added)
        for base, free, left in ClueSearch.of(Boxes(3, 3), grid.board, Deadline()).puzzles(
            10**9, top, Deadline()
        )
        for added in combinations(members(free), left)
    ]
    assert wanted
    assert sorted(found) == sorted(map(set_of, wanted))


@pytest.mark.usefixtures("_each_kernel")
def test_the_seventeen_clues_are_found_from_five_of_them():
    grid, wanted = sudoku.parse(OF_SEVENTEEN), clue_bits(sudoku.parse(SEVENTEEN))
    given = sum([1 << cell for cell in range(81) if wanted >> cell & 1][::4])
    search, rest = ClueSearch.of(Boxes(3, 3), grid.board, Deadline()), (1 << 81) - 1 - given
    assert [each[0] for each in search.puzzles(9, (given, rest, 12), Deadline())] == [wanted]
    assert search.fewest_clues(rest, Deadline()) == 12


def test_up_to_three_cells_can_always_be_emptied():
    grid = sudoku.parse(SOLVED)
    assert [len(sudoku.search(grid, 81 - n).puzzles) for n in range(3)] == [1, 81, math.comb(81, 2)]


def test_a_limit_gives_the_same_puzzles_on_any_number_of_threads():
    found = sudoku.search(grid := sudoku.parse(SOLVED), 26, limit=30, jobs=1)
    assert found == sudoku.search(grid, 26, limit=30, jobs=3)
    assert (len(set(found.puzzles)), found.exact, found.timed_out) == (30, False, False)
    assert all(sudoku.solve(each).solution == grid.givens for each in found.puzzles)
    assert sudoku.search(grid, 80, limit=81).exact


def test_the_fewest_clues():
    four, six = sudoku.minimum(4), sudoku.minimum(6)
    assert (four.clues, four.count, six.clues, len(six.grids)) == (4, 25_728, 8, 49)
    assert sum(each.grids for each in six.grids) == 28_200_960
    for each in six.grids:
        cells = flat(each.example.givens)
        assert 36 - cells.count(0) == each.clues
        assert oracle.solutions(cells, oracle.units(6, (2, 3))) == [flat(each.grid.givens)]


@pytest.mark.long
def test_out_of_time_is_unknown():
    grid = sudoku.parse(OF_SEVENTEEN)
    found = sudoku.search(grid, 17, timeout=0.1)
    assert (found.exact, found.timed_out) == (False, True)
    some = sudoku.search(grid, 30, limit=10**20, jobs=1, timeout=0.5)
    assert some.timed_out
    assert sudoku.solve(some.puzzles[0]).solution == grid.givens
    assert sudoku.unavoidable(grid, size=20, timeout=0).sets is None
    assert sudoku.unavoidable(grid, degree=2, timeout=0).sets is None
    every = [divmod(cell, 9) for cell in range(81)]
    assert sudoku.degree_of(grid, every, timeout=0.1).degree is None
    assert sudoku.minimum(6, timeout=0).clues is None
