import pickle

import pytest
import squares_oracle
import sudoku_oracle as oracle
from support import EXAMPLES

import loshu
from loshu import latin, magic, sudoku
from loshu.magic.search import every_square

(JIGSAW,) = (rule.grid for rule in next(sudoku.read(EXAMPLES / "jigsaw.json")).rules)
GEOMETRIES = {
    "4": ({"size": 4}, oracle.units(4, (2, 2))),
    "6": ({"size": 6}, oracle.units(6, (2, 3))),
    "tall": ({"box": "3x2"}, oracle.units(6, (3, 2))),
    "9": ({}, oracle.units(9, (3, 3))),
    "diagonal": ({"diagonal": True, "clues": 27}, oracle.units(9, (3, 3), diagonal=True)),
    "jigsaw": ({"regions": JIGSAW, "clues": 28}, oracle.units(9, regions=JIGSAW)),
    "16": ({"size": 16, "clues": 120}, oracle.units(16, (4, 4))),
}


def puzzles(count=3, family=sudoku, **wishes):
    made = [each.puzzle for each in family.generate(count, **{"seed": 1, "jobs": 1} | wishes)]
    assert len(made) == count
    return made


def clues(puzzle):
    return sum(value is not None for row in puzzle.givens for value in row)


@pytest.mark.parametrize(("wishes", "units"), GEOMETRIES.values(), ids=GEOMETRIES)
def test_the_oracle_finds_just_the_stated_solution(wishes, units):
    for puzzle in puzzles(**wishes):
        assert oracle.solutions(oracle.flat(puzzle.givens), units, 2) == [
            oracle.flat(puzzle.solution)
        ]


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert", "extreme"])
@pytest.mark.parametrize("wishes", [{}, {"diagonal": True}, {"symmetry": "half-turn"}], ids=str)
def test_each_has_its_grade(grade, wishes):
    for made in sudoku.generate(2, grade=grade, seed=2, jobs=1, **wishes):
        rating = sudoku.rate(made.puzzle)
        assert (made.rating, made.grade, rating.grade) == (rating.rating, grade, grade)


@pytest.mark.parametrize("grade", ["easy", "hard"])
def test_a_large_one_has_its_grade(grade):
    assert sudoku.rate(*puzzles(1, size=12, grade=grade)).grade == grade


def test_ratings_bands_and_techniques():
    assert all(3.0 <= sudoku.rate(p).rating <= 3.4 for p in puzzles(rating="3.0-3.4"))
    assert all(sudoku.rate(p).rating == 1.2 for p in puzzles(grade="easy", bands="1.2,2,3,4"))
    (puzzle,) = puzzles(1, technique="xy-wing")
    assert sudoku.rate(puzzle).techniques[-1] == "xy-wing"
    (puzzle,) = puzzles(1, technique="skyscraper")
    assert max(sudoku.explain(puzzle), key=lambda step: step.rating).technique == "skyscraper"


@pytest.mark.parametrize("size", [6, 9])
def test_clues_symmetry_and_minimality(size):
    count = {6: 12, 9: 28}[size]
    assert {clues(p) for p in puzzles(size=size, clues=count)} == {count}
    assert {clues(p) for p in puzzles(12, size=size, clues=(count, count + 1))} == {
        count,
        count + 1,
    }
    for puzzle in puzzles(size=size, symmetry="left-right,top-bottom"):
        assert {"left-right", "top-bottom"} <= {*sudoku.check(puzzle).symmetry}
    for puzzle in puzzles(size=size, symmetry="half-turn", minimal=True):
        report = sudoku.check(puzzle)
        assert (report.redundant, "half-turn" in report.symmetry) == ((), True)


def test_a_pattern():
    pattern = "".join("." if mark == "." else "x" for mark in oracle.SECOND)
    for puzzle in puzzles(pattern=pattern):
        assert "".join("x" if v else "." for v in oracle.flat(puzzle.givens)) == pattern
        assert sudoku.solve(puzzle).solution == puzzle.solution
    assert puzzles(1, pattern=str(puzzle)) == puzzles(1, pattern=pattern)


@pytest.mark.parametrize(
    ("family", "wishes"),
    [(sudoku, {"grade": "hard"}), (sudoku, {"size": 6}), (latin, {}), (magic, {})],
    ids=["9", "6", "latin", "magic"],
)
def test_a_seed_is_one_sequence_whatever_the_count_and_the_jobs(family, wishes):
    many = puzzles(20, family, **wishes)
    assert puzzles(7, family, jobs=3, **wishes) == many[:7]
    assert puzzles(17, family, exclude=many[:3], **wishes) == many[3:]
    assert puzzles(7, family, seed=2, **wishes) != many[:7]


def test_a_seeds_puzzles_stay_the_same():
    """On every platform, on both kernels, and however the solvers are tuned."""
    requests = [{}, {"size": 6}, {"diagonal": True}, {"size": 16}, {"pattern": oracle.SECOND}]
    made = [sudoku.generate(seed=1, jobs=1, **wishes) for wishes in requests]
    made += [latin.generate(seed=1, jobs=1), magic.generate(seed=1, size=5, jobs=1)]
    ids = " ".join(next(each).id[:8] for each in made)
    assert ids == "2894fa2a af14664f 97e826cc dcf1533c f0c73a37 811a6895 41b386fe"


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_no_two_are_equivalent_and_the_supply_may_end():
    made = list(sudoku.generate(100, size=4, clues=4, seed=1, jobs=1, timeout=0.5))
    forms = {sudoku.canonical(each.puzzle).grid for each in made}
    assert 5 < len(forms) == len(made) < 100
    disguised = [sudoku.transform(each.puzzle, seed=1) for each in made[:2]]
    assert puzzles(1, size=4, clues=4, exclude=disguised) == [made[2].puzzle]


@pytest.mark.parametrize("name", ["diagonal", "jigsaw"])
def test_a_variants_id_survives_turning_and_relabelling(name):
    first, second = puzzles(2, **GEOMETRIES[name][0])

    def turned(rows):
        return [*zip(*rows[::-1], strict=True)]

    rules = [sudoku.Regions(turned(JIGSAW))] if name == "jigsaw" else first.rules
    image = sudoku.Puzzle([[v and v % 9 + 1 for v in row] for row in turned(first.givens)], rules)
    assert sudoku.puzzle_id(image) == sudoku.puzzle_id(first) != sudoku.puzzle_id(second)


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ({"clues": 16}, "needs 17"),
        ({"clues": "5-7", "size": 6}, "needs 8"),
        ({"clues": 7, "diagonal": True}, "two absent symbols"),
        ({"clues": 82}, "only 81 cells"),
        ({"clues": "30-20"}, "rising range"),
        ({"clues": 26, "symmetry": "quarter-turn"}, "4 at a time"),
        ({"grade": "easy", "rating": 3}, "ratings above 0 and up to 1.5"),
        ({"grade": "easy", "technique": "x-wing"}, "at least 3.2"),
        ({"grade": "tricky"}, "unknown grade"),
        ({"symmetry": "spiral"}, "unknown symmetry"),
        ({"size": 7}, "no boxes"),
        ({"size": 6, "box": "3x3"}, "both size 6 and size 9"),
        ({"pattern": "x" * 63 + "." * 18}, "rows 8 and 9 have no clue"),
        ({"pattern": oracle.CLASSIC, "symmetry": "half-turn"}, "lacks that symmetry"),
        ({"pattern": "x" * 80}, "80 marks"),
        ({"size": 4, "grade": "hard"}, "rated above 1.2"),
        ({"count": 0}, "from 1 up"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(wishes, reason):
    with pytest.raises(loshu.LoshuError, match=reason):
        sudoku.generate(**wishes)


def test_no_4x4_is_harder_than_the_refusal_says():
    minimal = (
        sudoku.search(grid, n).puzzles for grid in sudoku.distinct_grids(4) for n in (4, 5, 6)
    )
    assert max(sudoku.rate(p).rating for found in minimal for p in found) == 1.2


def test_a_line_excludes_its_clues_under_the_requests_rules():
    first, second = puzzles(2, box="3x2")
    assert puzzles(1, box="3x2", exclude=[sudoku.Puzzle(first.givens)]) == [second]


def test_a_pattern_may_be_a_puzzle_with_a_zero_symbol():
    pattern = oracle.CLASSIC.replace("9", "0")
    assert clues(*puzzles(1, pattern=pattern, symbols="0-8")) == 81 - pattern.count(".")


def test_rules_without_a_solution_are_refused():
    with pytest.raises(loshu.IllegalError, match="no solution"):
        next(sudoku.generate(regions="aaab/acbb/ccdb/cddd", diagonal=True))


def test_minimise():
    puzzle = sudoku.parse(oracle.SOLVED)
    results = [sudoku.minimise(puzzle, seed=seed) for seed in (None, 1)]
    for result in results:
        report = sudoku.check(result.puzzle)
        assert (report.solution, report.redundant) == (puzzle.givens, ())
        assert len(result.removed) == 81 - clues(result.puzzle)
    assert results[0] != results[1] == pickle.loads(pickle.dumps(results[1]))
    assert "half-turn" in sudoku.check(sudoku.minimise(puzzle, symmetry="180").puzzle).symmetry
    with pytest.raises(loshu.UnsupportedError, match="multiple"):
        sudoku.minimise(sudoku.parse(oracle.TWO))


@pytest.mark.parametrize("wishes", [{}, {"minimal": True}, {"clues": 7}], ids=str)
def test_latin_worksheets(wishes):
    for puzzle in puzzles(3, latin, size=5, **wishes):
        found = oracle.solutions(oracle.flat(puzzle.givens), oracle.units(5), 2)
        assert found == [oracle.flat(puzzle.solution)]
        assert clues(puzzle) == wishes.get("clues", clues(puzzle))
        assert not (wishes.get("minimal") and latin.check(puzzle).redundant)


@pytest.mark.parametrize("wishes", [{}, {"minimal": True}, {"clues": 6}], ids=str)
def test_magic_worksheets(wishes):
    squares = [list(cells) for cells in every_square(4, "magic")]  # all 7,040
    for made in magic.generate(3, size=4, seed=1, jobs=1, **wishes):
        cells = oracle.flat(made.puzzle.givens)
        fits = [s for s in squares if all(c in (0, v) for c, v in zip(cells, s, strict=True))]
        assert fits == [oracle.flat(made.puzzle.solution)]
        assert clues(made.puzzle) == wishes.get("clues", clues(made.puzzle))


@pytest.mark.parametrize(
    ("size", "grade", "least", "most"),
    [
        (9, "easy", 34, 40),
        (9, "medium", 28, 34),
        (6, "easy", 15, 18),
        (4, "easy", 7, 8),
        (16, "easy", 116, 140),
    ],
)
def test_a_grade_sets_the_clues_as_papers_do(size, grade, least, most):
    assert all(least <= clues(each) <= most for each in puzzles(8, size=size, grade=grade))


@pytest.mark.parametrize("wish", [{"minimal": True}, {"clues": "any"}, {"clues": 25}])
def test_options_on_clues_still_rule(wish):
    assert all(clues(each) < 29 for each in puzzles(8, grade="easy", **wish))


def test_an_easy_puzzle_has_several_steps_open_at_most_points():
    units = oracle.units(9, (3, 3))
    peers = [{other for unit in units if cell in unit for other in unit} for cell in range(81)]
    for puzzle in puzzles(20, grade="easy", symmetry="half-turn"):
        cells, counts = [value or 0 for row in puzzle.givens for value in row], []
        while 0 in cells:
            seen = [{cells[peer] for peer in each} for each in peers]
            places = (
                [cell for cell in unit if not cells[cell] and value not in seen[cell]]
                for unit in units
                for value in range(1, 10)
            )
            singles = {each[0] for each in places if len(each) == 1}
            counts.append(len(singles))
            cells[min(singles)] = puzzle.solution[min(singles) // 9][min(singles) % 9]
        assert sum(count >= 3 for count in counts) > 0.7 * len(counts)


@pytest.mark.parametrize("theme", ["letters", "shapes", "animals", "food", "transport"])
def test_a_themes_symbols_are_stored_and_can_be_printed(theme, tmp_path):
    (puzzle,) = puzzles(1, theme=theme)
    assert sudoku.parse(sudoku.convert(puzzle, "json")).symbols == puzzle.symbols
    assert not any(map(str.isdecimal, puzzle.symbols))
    for name in ("a.pdf", "a.png"):
        puzzle.filled(puzzle.solution).save(tmp_path / name, dpi=50)


@pytest.mark.parametrize(("family", "size"), [(sudoku, 4), (latin, 3), (magic, 3)])
def test_repeats_allow_equivalent_puzzles_and_no_identical_one(family, size):
    first = puzzles(40, family, size=size, repeats=True, minimal=True)
    second = puzzles(20, family, size=size, repeats=True, minimal=True, exclude=first)
    assert len({each.givens for each in first + second}) == 60
    assert len(set(map(family.puzzle_id, first))) < 40


@pytest.mark.parametrize(
    ("wish", "sums"),
    [
        ({"sum": 45}, {45}),
        ({"size": 3, "sum": "20-40"}, range(21, 40, 3)),
        ({"size": 5, "sum": 200, "minimal": True}, {200}),
        ({"size": 6, "sum": 113}, {113}),
        ({"numbers": "2,4,...,18"}, {30}),
        ({"numbers": [5, 17, 29, 47, 59, 71, 89, 101, 113]}, {177}),
        ({"numbers": "-8..7"}, {-2}),
        ({"size": 3, "sum": "-9"}, {-9}),
    ],
)
def test_magic_squares_with_other_numbers_and_sums(wish, sums):
    for puzzle in puzzles(3, magic, **wish):
        rows = puzzle.solution
        assert squares_oracle.is_magic(rows)
        assert sum(rows[0]) == puzzle.total() in sums
        assert magic.solve(magic.convert(puzzle.unplayed(), "json")).solution == rows
        assert "sum" not in wish or min(sums) < 0 or min(map(min, rows)) > 0


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"size": 3, "sum": 20}, "three times the centre"),
        ({"numbers": "1-10"}, "16 numbers, not 10"),
        ({"size": 4, "numbers": "1-9"}, "16 numbers, not 9"),
        ({"numbers": "1,2,3,4,5,6,7,8,10"}, "can't share"),
        ({"numbers": "1,2,3,4,5,6,7,8,12"}, "no magic square"),
        ({"numbers": "1-9", "sum": 18}, "the sum 15"),
    ],
)
def test_magic_squares_that_can_not_be(wish, cause):
    with pytest.raises(loshu.IllegalError, match=cause):
        puzzles(1, magic, **wish)


def test_a_square_of_order_4_has_different_numbers_at_any_usual_sum():
    squares = [each.solution for each in puzzles(30, magic, sum="35-45")]
    assert all(len(set(squares_oracle.flat(rows))) == 16 for rows in squares)


def test_a_sheet_lists_the_pictures_if_the_clues_lack_one():
    for puzzle in puzzles(20, size=4, theme="animals", repeats=True):
        assert all(symbol in str(puzzle) for symbol in puzzle.symbols)
