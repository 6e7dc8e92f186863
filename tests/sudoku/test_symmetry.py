import hashlib
import pickle
import random
from itertools import chain, permutations, product

import pytest
import sudoku_oracle as oracle
from sudoku_oracle import CLASSIC, SEVENTEEN, SOLVED, flat, square

import loshu
from loshu import sudoku
from loshu.sudoku import Boxes, Puzzle, Symmetry
from loshu.sudoku.maths.canonical import Equivalence


def orders(width, groups):
    parts = [range(group * width, (group + 1) * width) for group in range(groups)]
    return [
        tuple(chain(*lines))
        for shuffled in permutations(parts)
        for lines in product(*map(permutations, shuffled))
    ]


def images(cells, box):
    """Under every symmetry, each relabelled in order of first appearance."""
    rows = square(cells)
    for view in [rows, list(zip(*rows, strict=True))][: 1 + (box[0] == box[1])]:
        for down, across in product(orders(*box), orders(*reversed(box))):
            labels = {0: 0}
            yield [labels.setdefault(view[r][c], len(labels)) for r in down for c in across]


def puzzle_of(cells, box):
    return Puzzle(square(cells), [Boxes(*box)])


def any_cells(rng, box):
    """Grids, puzzles of any density, and clues that clash."""
    size = box[0] * box[1]
    kind = rng.random()
    if kind < 0.25:
        share = rng.random()
        return [
            rng.randint(1, rng.choice([2, size])) * (rng.random() < share) for _ in range(size**2)
        ]
    clues = size**2 if kind < 0.5 else rng.choice([rng.randrange(5), rng.randrange(size**2)])
    return oracle.random_cells(rng, oracle.units(size, box), clues, typo_chance=0.1)


@pytest.mark.parametrize(("box", "cases"), [((2, 2), 300), ((2, 3), 40), ((3, 2), 40)])
def test_the_form_is_the_least_of_all_images(box, cases):
    rng = random.Random(1)
    for _ in range(cases):
        puzzle = puzzle_of(cells := any_cells(rng, box), box)
        every, found = list(images(cells, box)), sudoku.canonical(puzzle)
        assert flat(found.grid) == min(every)
        assert found.automorphisms == every.count(min(every))
        assert found.symmetry.apply(puzzle).givens == found.grid


@pytest.mark.parametrize("box", [(3, 3), (2, 4), (4, 2), (3, 4), (4, 4)])
@pytest.mark.parametrize("share", [0.01, 0.3, 0.5, 1])
def test_equivalent_puzzles_share_a_form(box, share):
    rng = random.Random(2)
    for seed in range(20 if box == (3, 3) else 2):
        puzzle = puzzle_of(oracle.patterned(rng, *box, share), box)
        other = sudoku.transform(puzzle, seed=seed)
        assert sudoku.puzzle_id(puzzle) == sudoku.puzzle_id(other)
        assert sudoku.equivalent(puzzle, other).symmetry.apply(puzzle).givens == other.givens


def test_published_least_grids(corpus):
    for line in (corpus / "sudoku" / "grid_minlex.txt").read_text().splitlines():
        grid, form = line.split()
        assert oracle.digits(sudoku.canonical(sudoku.parse(grid)).grid) == form


def test_ids_never_change():
    assert sudoku.puzzle_id(sudoku.parse(CLASSIC)) == "2cec93eba7b89daf9ae79761"
    assert sudoku.puzzle_id(sudoku.parse(SOLVED)) == "354cdb54a97d5c1278f0cb3d"
    found = sudoku.canonical(sudoku.parse("1..4....2.....3.", symbols="1234"))
    assert found.id == hashlib.sha256(bytes([2, 2, *flat(found.grid)])).hexdigest()[:24]
    assert found.id == sudoku.puzzle_id(sudoku.parse("W..D....O.....R.", symbols="WORD"))


def test_different_puzzles_are_not_equivalent():
    first, second = sudoku.parse(CLASSIC), sudoku.parse(SEVENTEEN)
    assert sudoku.equivalent(first, second) == Equivalence(False)
    assert not sudoku.equivalent(first, sudoku.parse("1..4....2.....3."))


@pytest.mark.parametrize("box", [(2, 2), (2, 3)])
def test_automorphisms_are_all_different_and_fix_the_clues(box):
    rng = random.Random(3)
    for _ in range(15):
        puzzle = puzzle_of(any_cells(rng, box), box)
        found = sudoku.automorphisms(puzzle)
        moves = {(each.transpose, each.rows, each.columns) for each in found.symmetries}
        assert len(moves) == len(found.symmetries) == min(found.count, 1000)
        assert found.symmetries[0] == Symmetry(box)
        assert all(each.apply(puzzle) == puzzle for each in found.symmetries)


def test_the_most_symmetric_grid_and_the_empty_one():
    grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
    assert len(set(sudoku.automorphisms(sudoku.parse(grid)).symmetries)) == 648
    assert sudoku.automorphisms(sudoku.parse("." * 81)).count == 3_359_232


@pytest.mark.parametrize("box", [(3, 3), (2, 3)])
def test_symmetries_compose_and_invert(box):
    size = box[0] * box[1]
    grid = puzzle_of(oracle.patterned(random.Random(4), *box, 1), box)
    for seed in range(30):
        first, second = Symmetry.random(seed, box), Symmetry.random(seed + 100, box)
        assert first.then(second).apply(grid) == second.apply(image := first.apply(grid))
        assert first.then(first.inverse()) == first.inverse().then(first) == Symmetry(box)
        assert oracle.is_solution([0] * size**2, flat(image.givens), oracle.units(size, box))
        row, column = first.move(loshu.Cell(1, 4))
        assert image.givens[row][column] == first.relabel[grid.givens[1][4] - 1]
        assert pickle.loads(pickle.dumps(first)) == first


def test_random_symmetries_reach_the_whole_group_and_repeat():
    drawn = (Symmetry.random(seed, (2, 2)) for seed in range(1500))
    assert len({(each.transpose, each.rows, each.columns) for each in drawn}) == 128
    assert Symmetry.random(1).rows == (8, 7, 9, 6, 5, 4, 2, 3, 1)


@pytest.mark.parametrize(
    ("parts", "corner"),
    [
        ({"rotate": 90}, "283"),
        ({"rotate": 180}, "163"),
        ({"rotate": -90}, "692"),
        ({"reflect": "left-right"}, "637"),
        ({"reflect": "top-bottom"}, "259"),
        ({"reflect": "diagonal"}, "971"),
        ({"reflect": "antidiagonal"}, "154"),
        ({"transpose": True, "rows": [2, 1, 3, 4, 5, 6, 7, 8, 9]}, "823"),
        ({"relabel": "987654321"}, "125"),
    ],
)
def test_named_symmetries(parts, corner):
    assert oracle.digits(sudoku.transform(sudoku.parse(SOLVED), **parts).givens)[:3] == corner


def test_standard_form():
    rows = sudoku.transform(sudoku.parse(SOLVED), seed=5, standard=True).givens
    assert [row[:3] for row in rows[:3]] == [(1, 2, 3), (4, 5, 6), (7, 8, 9)]


def test_a_players_work_moves_with_the_clues():
    blank = [None] * 16
    puzzle = Puzzle(
        square([1, *blank[1:]]),
        entries=square([None, 2, *blank[2:]]),
        candidates=square([None, None, (3, 4), *blank[3:]]),
    )
    image = sudoku.transform(puzzle, transpose=True, relabel=[4, 3, 2, 1])
    assert (image.givens[0][0], image.entries[1][0], image.candidates[2][0]) == (4, 3, (1, 2))


@pytest.mark.parametrize(
    ("text", "parts", "cause"),
    [
        (CLASSIC, {"rows": [1, 2, 4, 3, 5, 6, 7, 8, 9]}, "rows 1 and 4 are in different bands"),
        (CLASSIC, {"columns": [1, 2, 3]}, "each of 1 to 9 once"),
        (CLASSIC, {"relabel": "112345678"}, "the new symbols"),
        (CLASSIC, {"rotate": 45}, "multiple of 90"),
        (CLASSIC, {"reflect": "sideways"}, "unknown axis"),
        (CLASSIC, {"standard": True}, "r2c1 is empty"),
        ("1" + "." * 35, {"rotate": 90}, "2x3 boxes are not square"),
    ],
)
def test_what_is_no_symmetry_is_refused(text, parts, cause):
    with pytest.raises(loshu.LoshuError, match=cause):
        sudoku.transform(sudoku.parse(text), **parts)


def test_out_of_time_is_unknown():
    lone = puzzle_of([(r == c) * (r + 1) for r in range(25) for c in range(25)], (5, 5))
    assert sudoku.canonical(lone, timeout=0).to_json()["id"] is None
    assert sudoku.automorphisms(lone, timeout=0).count is None
    with pytest.raises(loshu.LimitError, match="not known"):
        bool(sudoku.equivalent(lone, lone, timeout=0))


def test_the_largest_sizes():
    grid = puzzle_of(oracle.patterned(random.Random(5), 5, 5, 1), (5, 5))
    assert sudoku.equivalent(grid, sudoku.transform(grid, seed=1))
    with pytest.raises(loshu.LimitError, match="up to 25x25"):
        sudoku.canonical(puzzle_of([0] * 36**2, (6, 6)))


def test_an_array_gets_the_same_forms():
    puzzles = [sudoku.parse(text) for text in (CLASSIC, SOLVED, SEVENTEEN)]
    grids, ids = sudoku.canonical_many([square(flat(each.givens)) for each in puzzles] * 1500)
    assert ids.tolist() == [sudoku.puzzle_id(each) for each in puzzles] * 1500
    assert flat(grids[-1]) == flat(sudoku.canonical(puzzles[-1]).grid)
    assert sudoku.canonical_many(grids[:0]).grids.shape == (0, 9, 9)
