import pickle
import random

import numpy as np
import pytest
import sudoku_oracle as oracle
from sudoku_oracle import digits, flat, square
from support import EXAMPLES

import loshu
from loshu import _native, sudoku
from loshu.core.deadline import Deadline
from loshu.grid import kernel

METHODS = ["auto", "search", "sat", "ip"]
NINE = oracle.units(9, (3, 3))
JIGSAW = ["AABBB", "AAABB", "CCCDD", "CEEDD", "CEEED"]


@pytest.fixture(params=_native.sudoku_kernels())
def each_kernel(request, monkeypatch):
    monkeypatch.setenv("LOSHU_KERNEL", request.param)


@pytest.fixture(scope="module")
def nines():
    """Random 9×9 puzzles, each with up to 200 of its solutions."""
    rng = random.Random(1)
    puzzles = [oracle.random_cells(rng, NINE, rng.randint(28, 50)) for _ in range(120)]
    cases = [(cells, oracle.solutions(cells, NINE, 200)) for cells in puzzles]
    assert {oracle.verdict(found) for _, found in cases} == {"none", "unique", "multiple"}
    return cases


def assert_agrees(result, cells, expected, units):
    grids = [flat(grid) for grid in result.solutions]
    assert result.verdict == oracle.verdict(expected)
    assert len({tuple(grid) for grid in grids}) == min(len(expected), 2)
    assert all(oracle.is_solution(cells, grid, units) for grid in grids)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "solution"),
    [
        (oracle.CLASSIC, oracle.SOLVED),
        (
            oracle.SECOND,
            "624835791378916524159472386417369852865127943932548167541283679793654218286791435",
        ),
        (
            oracle.SEVENTEEN,
            "915326784384719256627548319792483561538162947461975823276891435143257698859634172",
        ),
    ],
)
def test_worked_examples(text, solution, method):
    assert digits(sudoku.solve(sudoku.parse(text), method=method).solution) == solution


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", [oracle.CLASHING, oracle.HIDDEN_TYPO, oracle.SPARSE_NONE])
def test_no_solution(text, method):
    result = sudoku.solve(sudoku.parse(text), method=method, timeout=60)
    assert (result.verdict, result.solutions, result.solution) == ("none", (), None)


@pytest.mark.parametrize("method", METHODS[1:])
def test_methods_agree_with_the_oracle(nines, method):
    for cells, expected in nines:
        result = sudoku.solve(sudoku.Puzzle(square(cells)), method=method)
        assert_agrees(result, cells, expected, NINE)


@pytest.mark.usefixtures("each_kernel")
def test_kernel_agrees_with_the_oracle(nines):
    batch = sudoku.solve_many(np.array([cells for cells, _ in nines], np.uint8))
    for (cells, expected), verdict, first in zip(nines, *batch, strict=True):
        puzzle = sudoku.Puzzle(square(cells))
        assert_agrees(result := sudoku.solve(puzzle), cells, expected, NINE)
        assert verdict == result.verdict
        assert first.tolist() == (flat(result.solutions[0]) if expected else [0] * 81)
        assert sudoku.count(puzzle, limit=200).count == len(expected)


@pytest.mark.usefixtures("each_kernel")
def test_kernel_agrees_with_search_on_noise():
    """Arbitrary digits reach contradictions that clues from a real grid never do."""
    rng = np.random.default_rng(2)
    solved = np.array([int(digit) for digit in oracle.SOLVED], np.uint8)
    puzzles = solved * (rng.random((3000, 81)) < rng.random((3000, 1)) * 1.2)
    for row in puzzles[::2]:
        row[rng.integers(81, size=2)] = rng.integers(1, 10, size=2)
    for row in puzzles[1::4]:
        pair = rng.integers(9) * 9 + rng.choice(9, 2, replace=False)
        row[pair] = row[pair[::-1]]
    expected = [sudoku.solve(sudoku.Puzzle(p.reshape(9, 9)), method="search") for p in puzzles]
    assert sudoku.solve_many(puzzles).verdicts.tolist() == [result.verdict for result in expected]


def kernel_answers(name, puzzles, max_guesses, singly):
    answers = bytearray(len(puzzles)), bytearray(puzzles.size), bytearray(puzzles.size)
    _native.sudoku_solve(name, puzzles.reshape(-1), *answers, max_guesses, Deadline(), singly)
    return answers


@pytest.mark.parametrize("max_guesses", [0, 3, 12, 200])
def test_every_path_searches_the_same_tree(max_guesses):
    """So neither the processor nor the rest of a batch decides which solutions are shown."""
    rng = np.random.default_rng(max_guesses)
    grids = np.frombuffer(_native.sudoku_random_grids(max_guesses, 2000), np.uint8).reshape(-1, 81)
    puzzles = grids * (rng.random(grids.shape) < rng.random((len(grids), 1)) * 0.6)
    for row in puzzles[::2]:
        row[rng.integers(81)] = rng.integers(1, 10)
    expected = kernel_answers("portable", puzzles, max_guesses, singly=False)
    assert set(expected[0]) >= {0, 1, 3 if max_guesses < 200 else 2}
    for name in _native.sudoku_kernels():
        for singly in (False, True):
            assert kernel_answers(name, puzzles, max_guesses, singly) == expected


@pytest.mark.usefixtures("each_kernel")
def test_batches_of_any_size_agree(nines):
    puzzles = np.array([cells for cells, _ in nines], np.uint8)
    whole = sudoku.solve_many(puzzles)
    for size in range(1, 70):
        part = sudoku.solve_many(puzzles[-size:])
        assert (part.verdicts == whole.verdicts[-size:]).all()
        assert (part.solutions == whole.solutions[-size:]).all()


@pytest.mark.parametrize("method", METHODS[1:])
@pytest.mark.parametrize(
    ("size", "shape"),
    [
        (4, {"box": (2, 2)}),
        (4, {"box": (2, 2), "diagonal": True}),
        (5, {"regions": JIGSAW}),
        (6, {"box": (2, 3)}),
        (6, {"box": (3, 2), "diagonal": True}),
        (8, {"box": (2, 4)}),
    ],
)
def test_other_shapes_agree_with_the_oracle(size, shape, method):
    rng, units = random.Random(size), oracle.units(size, **shape)
    for _ in range(15):
        cells = oracle.random_cells(rng, units, rng.randint(size**2 // 3, size**2 * 3 // 5))
        puzzle = sudoku.parse(" ".join(map(str, cells)), **shape)
        expected = oracle.solutions(cells, units, 100)
        assert_agrees(sudoku.solve(puzzle, method=method), cells, expected, units)
        assert sudoku.count(puzzle, limit=100).count == len(expected)


def test_every_box_shape():
    rng = random.Random(3)
    for box in [(r, c) for r in range(2, 19) for c in range(2, 19) if r * c <= 36]:
        cells = oracle.patterned(rng, *box, share=0.7)
        result = sudoku.solve(sudoku.Puzzle(square(cells), [sudoku.Boxes(*box)]))
        assert oracle.is_solution(
            cells, flat(result.solutions[0]), oracle.units(box[0] * box[1], box)
        )


@pytest.mark.parametrize("method", METHODS)
def test_allowed_values_bind(method):
    def solve(text, marks):
        allowed = sudoku.Allowed(square([marks.get(cell) for cell in range(81)]))
        return sudoku.solve(sudoku.Puzzle(sudoku.parse(text).givens, [allowed]), method=method)

    assert solve(oracle.TWO, {16: [1, 7]}).solution[1][7:] == (7, 2)
    assert solve(oracle.TWO, {16: []}).verdict == "none"
    assert solve(oracle.TWO, {0: [1, 3]}).verdict == "none"  # the clue there is 2


def test_each_stage_hands_over_when_it_gives_up(nines, monkeypatch):
    monkeypatch.setattr(kernel, "MAX_GUESSES", 0)
    cases = [*nines, ([int(c) for c in oracle.SPARSE_NONE.replace(".", "0")], [])]
    verdicts, grids = sudoku.solve_many([cells for cells, _ in cases])
    for (cells, expected), verdict, grid in zip(cases, verdicts, grids, strict=True):
        assert_agrees(sudoku.solve(sudoku.Puzzle(square(cells))), cells, expected, NINE)
        assert verdict == oracle.verdict(expected)
        assert oracle.is_solution(cells, grid, NINE) if expected else not grid.any()


@pytest.mark.usefixtures("each_kernel")
def test_counts():
    miscopied = sudoku.parse(oracle.MISCOPIED)
    assert sudoku.count(miscopied) == loshu.Count(43, exact=True)
    assert sudoku.count(miscopied, limit=43) == loshu.Count(43, exact=True)
    assert sudoku.count(miscopied, limit=42) == loshu.Count(42, exact=False)
    assert sudoku.count(miscopied, limit=1) == loshu.Count(1, exact=False)
    assert sudoku.count(miscopied, limit=10**30) == loshu.Count(43, exact=True)
    assert sudoku.count(sudoku.parse(oracle.SPARSE_NONE)) == loshu.Count(0, exact=True)
    assert sudoku.count(sudoku.parse("." * 16)).count == 288
    assert sudoku.count(sudoku.parse("123456" + "." * 30)).count * 720 == 28_200_960


def test_a_count_out_of_time_is_a_lower_bound():
    count = sudoku.count(sudoku.parse("." * 81), timeout=0.05)
    assert (count.exact, count.timed_out) == (False, True)
    assert count.count >= 2


@pytest.mark.parametrize("method", METHODS)
def test_out_of_time_is_unknown(method):
    puzzle = sudoku.parse(oracle.stalling(method))
    result = sudoku.solve(puzzle, method=method, timeout=0.05)
    assert (result.verdict, result.solution) == ("unknown", None)


def test_solve_many_is_the_same_on_any_number_of_threads(nines):
    puzzles = np.resize(np.array([cells for cells, _ in nines]), (10_000, 9, 9))[::-1]
    one, three = sudoku.solve_many(puzzles, jobs=1), sudoku.solve_many(puzzles, jobs=3)
    assert one.solutions.shape == (10_000, 9, 9)
    assert (one.solutions == three.solutions).all()
    assert (one.verdicts == three.verdicts).all()
    assert sudoku.solve_many(np.zeros((0, 81), np.uint8)).solutions.shape == (0, 81)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros(81, np.uint8), "shape"),
        (np.full((2, 81), 0.5), r"puzzles.0., r1c1 .*0.5"),
        (np.eye(2, 81, 80, int) * 257, r"r9c9 of puzzles\[0\] is 257"),
        (-np.ones((1, 81), int), "is -1"),
        ([[0] * 81, [0] * 80], "81 cells"),
    ],
)
def test_solve_many_refuses(array, cause):
    with pytest.raises(loshu.IllegalError, match=cause):
        sudoku.solve_many(array)


def test_values_compare_hash_pickle_and_draw():
    (puzzle,) = sudoku.read(EXAMPLES / "jigsaw.json")
    for value in (puzzle, sudoku.solve(puzzle), sudoku.check(puzzle)):
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value
        assert hash(copy) == hash(value)
        assert value._repr_svg_().startswith("<svg")
        assert str(value).startswith("Patchwork\n┌")
    with pytest.raises(AttributeError):
        puzzle.givens = ()
