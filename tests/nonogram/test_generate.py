import itertools
import pickle
import random
from dataclasses import replace

import nonogram_oracle as oracle
import pytest

from loshu import LoshuError, nonogram
from loshu.core.deadline import Deadline
from loshu.jobs import running
from loshu.nonogram import Puzzle
from loshu.nonogram.generating import extreme_patterns
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.request import SMALL_GRADES

GRADES = ["easy", "medium", "hard", "expert", "extreme"]


def made(count=1, seed=1, jobs=1, **request):
    found = list(nonogram.generate(count, seed=seed, jobs=jobs, **request))
    assert len(found) == count
    return found


def unlike_neighbours(picture):
    lines = [*picture, *zip(*picture, strict=True)]
    return sum(a != b for line in lines for a, b in itertools.pairwise(line))


@pytest.mark.parametrize("grade", [None, *GRADES])
@pytest.mark.parametrize(("size", "colours"), [((10, 9), 1), ("9x11", 2)])
def test_each_is_unique_and_of_its_grade(grade, size, colours):
    for each in made(3 - colours, size=size, colours=colours, grade=grade):
        puzzle, rating = each.puzzle, nonogram.rate(each.puzzle)
        assert oracle.solutions(puzzle.rows, puzzle.columns) == [puzzle.solution]
        assert (puzzle.width, puzzle.height) == ((10, 9) if colours == 1 else (9, 11))
        assert {0, *itertools.chain(*puzzle.solution)} == set(range(colours + 1))
        assert each.id == nonogram.puzzle_id(puzzle)
        assert (each.rating, each.grade) == ((rating.rating, grade) if grade else (None, None))
        assert rating.grade in ([grade] if grade else GRADES[:3])
        assert pickle.loads(pickle.dumps(each)) == each


@pytest.mark.parametrize(("size", "density"), [(20, 0.2), (20, 0.8), (100, 0.5)])
def test_shapes_have_their_density_and_are_smoother_than_noise(size, density):
    (each,) = made(size=size, density=density)
    picture = each.puzzle.solution
    assert sum(map(sum, picture)) / size**2 == pytest.approx(density, abs=0.02)
    noise = oracle.random_picture(random.Random(1), size, size, density=density)
    assert unlike_neighbours(picture) < 0.7 * unlike_neighbours(noise)
    assert nonogram.check(each.puzzle).line_solvable


def test_a_seed_is_one_sequence(tmp_path):
    five = made(5, size=8, grade="easy")
    assert made(3, size=8, grade="easy", jobs=3) == five[:3]
    assert made(3, size=8, grade="easy", exclude=[each.puzzle for each in five[:2]]) == five[2:]
    assert made(seed=2, size=8, grade="easy") != five[:1]
    for _run in range(2):
        with running(resume=tmp_path / "journal"):
            assert made(5, size=8, grade="easy") == five


@pytest.mark.parametrize(
    ("grade", "name"),
    [
        (None, "d6c567b16db4d755e2fbc451"),
        ("medium", "26cd1509fe9c178ab56d53b1"),
        ("expert", "e2ef7e281cc0e78aab78a3c7"),
        ("extreme", "ea073d6a8481077b4103c931"),
    ],
)
def test_a_seed_gives_the_same_puzzle_everywhere(grade, name):
    assert made(size=12, grade=grade, theme="abstract")[0].id == name


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_it_ends_when_there_are_no_more():
    found = list(nonogram.generate(10, size=2, seed=1, timeout=0.2))
    assert 0 < len(found) == len({each.id for each in found}) < 6


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"size": 101}, "limit for generating is 100"),
        ({"size": "10 by 10"}, "such as 15 or 20x15"),
        ({"size": (5, 0)}, "a size is"),
        ({"density": 50}, "between 0 and 1"),
        ({"density": float("nan")}, "between 0 and 1"),
        ({"colours": 0}, "from 1 up"),
        ({"colours": 33}, "limit of 32"),
        ({"size": 10, "colours": 20, "density": 0.1}, "too few filled cells for 20"),
        ({"size": 3, "grade": "hard"}, "no 3x3 nonogram is hard"),
        ({"size": "30x1", "grade": "medium"}, "each is easy"),
        ({"size": 5, "grade": "extreme"}, "at least 8x6"),
        ({"grade": "fiendish"}, "unknown grade"),
        ({"count": 0}, "from 1 up"),
        ({"count": 17, "size": 2}, "fewer than 17"),
    ],
)
def test_an_impossible_request_is_refused_at_once(request_, reason):
    with pytest.raises(LoshuError, match=reason):
        nonogram.generate(**request_)


@pytest.mark.parametrize("sides", [(2, 2), (2, 3), (2, 4), (3, 3)])
def test_the_grades_of_small_grids(sides):
    pictures = itertools.product(itertools.product((0, 1), repeat=sides[0]), repeat=sides[1])
    grades = {nonogram.rate(Puzzle.from_picture(picture)).grade for picture in pictures}
    assert grades - {None} == set(SMALL_GRADES[sides])


@pytest.mark.parametrize("pattern", extreme_patterns.PATTERNS)
def test_each_pattern_is_extreme(pattern):
    assert nonogram.rate(nonogram.parse(pattern)).grade == "extreme"


def test_the_canvas_agrees_with_the_oracle_and_the_rating():
    rng, seen = random.Random(3), set()
    for _case in range(300):
        colours = rng.choice((1, 1, 2))
        picture = oracle.random_picture(rng, 5, 4, colours)
        canvas = Canvas(bytes(20), 5, colours, Deadline())
        for cell, colour in enumerate(itertools.chain(*picture)):
            canvas.paint(cell, colour)
        assert canvas.is_unique() == (len(oracle.solutions(*oracle.clues_of(picture))) == 1)
        seen.add(grade := nonogram.rate(canvas.puzzle()).grade)
        assert (not canvas.stalled()) == (grade in GRADES[:3])
        assert canvas.is_at_most_expert() == (grade in GRADES[:4])
    assert {None, "easy", "expert"} <= seen


def likenesses(picture):
    for names in ((0, 1, 2), (0, 2, 1)):
        for _turn in range(4):
            picture = list(zip(*picture[::-1], strict=True))
            for rows in (picture, picture[::-1]):
                yield tuple(tuple(names[value] for value in row) for row in rows)


def test_an_id_is_shared_by_likenesses_and_by_nothing_else():
    classes = {}
    for picture in itertools.product(itertools.product(range(3), repeat=3), repeat=2):
        if len(oracle.solutions(*oracle.clues_of(picture))) == 1:
            for like in (picture, list(zip(*picture, strict=True))):
                name = nonogram.puzzle_id(Puzzle.from_picture(like))
                classes.setdefault(name, set()).add(min(likenesses(picture)))
    assert len(classes) == len(set().union(*classes.values())) == sum(map(len, classes.values()))


def test_an_id_counts_givens_but_not_the_goal():
    plain = Puzzle.from_picture([[1, 1, 0], [0, 1, 0]])
    assert nonogram.puzzle_id(plain) == nonogram.puzzle_id(replace(plain, solution=None))
    hinted = replace(plain, givens=[[1, None, None], [None] * 3])
    turned = Puzzle.from_picture([[0, 1], [1, 1], [0, 0]], givens=[[None, 1], *[[None] * 2] * 2])
    assert nonogram.puzzle_id(plain) != nonogram.puzzle_id(hinted) == nonogram.puzzle_id(turned)
