import math
from collections import Counter

import pytest
import sudoku_oracle as oracle

import loshu
from loshu import sudoku
from loshu.core.deadline import Deadline
from loshu.sudoku import Boxes, Symmetry
from loshu.sudoku.maths.counting.bands import bands_of
from loshu.sudoku.maths.counting.fixed import count_fixed
from loshu.sudoku.maths.counting.group import conjugacy_classes, line_orders


@pytest.fixture(scope="module")
def nine():
    return sudoku.census(9, distinct=True)


@pytest.mark.parametrize(
    ("order", "figures"),
    [(4, (288, 2, 576, 128)), (6, (28_200_960, 49, 812_851_200, 3456))],
)
def test_small_orders(order, figures):
    found = sudoku.census(order, distinct=True, jobs=1)
    assert (found.count, found.distinct, found.latin, found.group_order) == figures
    assert found == sudoku.census(order, distinct=True, jobs=3)
    assert len(sudoku.distinct_grids(order)) == found.distinct
    assert count_fixed(Symmetry(Boxes.usual(order)), Deadline()) == found.reduced


@pytest.mark.long
def test_order_nine(nine):
    assert nine.count == 6_670_903_752_021_072_936_960
    assert (nine.distinct, nine.group_order) == (5_472_730_538, 3_359_232)
    assert len(nine.conjugacy_classes) == 275
    assert sum(each.size * each.fixed for each in nine.conjugacy_classes) % nine.group_order == 0
    assert nine.rows_only == math.factorial(9) ** 9 > nine.latin > nine.count


@pytest.mark.long
def test_the_published_tables(nine, corpus):
    def rows(name):
        lines = (corpus / "sudoku" / name).read_text().splitlines()
        return [tuple(map(int, line.split()[1:])) for line in lines]

    fixing = [(each.size, each.fixed) for each in nine.conjugacy_classes if each.fixed]
    assert sorted(fixing) == sorted(rows("russell_jarvis_classes.txt"))
    published = Counter()
    for bands, completions in rows("felgenhauer_jarvis_71.txt"):
        published[72 * completions] += 72 * bands  # they also order the columns, and the rows
    assert {each.completions: each.bands for each in nine.band_classes} == published


def test_each_band_has_the_completions_that_a_solver_counts():
    bands = bands_of(Boxes(2, 3))
    for band, _ in bands.classes():
        puzzle = sudoku.Puzzle([*band, *[[0] * 6] * 4])
        assert bands.completions(band) == sudoku.count(puzzle).count


def test_classes_and_fixed_grids_against_their_definitions():
    lines = line_orders(2, 2)
    group = [
        Symmetry((2, 2), transpose=turned, rows=rows, columns=columns)
        for turned in (False, True)
        for rows in lines
        for columns in lines
    ]
    first_row = [1, 2, 3, 4, *[0] * 12]
    grids = oracle.solutions(first_row, oracle.units(4, (2, 2)))
    seen = set()
    for member, size in conjugacy_classes(Boxes(2, 2)):
        conjugates = {other.inverse().then(member).then(other) for other in group}
        assert len(conjugates) == size
        seen |= conjugates
        images = (oracle.flat(member.apply(sudoku.Puzzle(oracle.square(g))).givens) for g in grids)
        fixed = sum(
            len({*zip(*pair, strict=True)}) == 4 for pair in zip(grids, images, strict=True)
        )
        assert count_fixed(member, Deadline()) == fixed
    assert seen == set(group)


def test_out_of_time_is_unknown():
    found = sudoku.census(9, distinct=True, timeout=0)
    assert (found.timed_out, found.count, found.distinct) == (True, None, None)
    assert "Unknown" in str(found)


@pytest.mark.parametrize("order", [0, 5, 8, 16, "many"])
def test_other_orders_are_refused(order):
    with pytest.raises(loshu.UnsupportedError, match="orders 4, 6 and 9"):
        sudoku.census(order)
