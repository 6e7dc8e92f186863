import random
import re
import shutil
import subprocess
from collections import Counter
from itertools import product

import numpy as np
import pytest
import squares_oracle as oracle

from loshu import magic


def blanked(rows, count, rng):
    gone = rng.sample(list(product(range(len(rows)), repeat=2)), count)
    return [
        [None if (r, c) in gone else n for c, n in enumerate(row)] for r, row in enumerate(rows)
    ]


def exercise(seed):
    """Normal, stretched, scattered or with repeats, and now and then spoilt."""
    rng = random.Random(seed)
    order = rng.choice([3, 4, 4, 5])
    first, second = (magic.build(order, seed=rng.randrange(999)).array for _ in "ab")
    rows = [first, 7 * first - 30, first + second, 10**6 * first + second, (first - 1) // order][
        seed % 5
    ]
    givens = blanked(rows.tolist(), rng.randint(3, 7), rng)
    if seed % 3 == 0:
        rng.shuffle(givens[rng.randrange(order)])
    return givens, sorted(rows.flatten().tolist())


@pytest.mark.parametrize("seed", range(120))
def test_against_trying_everything(seed):
    givens, numbers = exercise(seed)
    expected = oracle.completions(givens, numbers)
    report = magic.check(givens, numbers=numbers)
    assert magic.count(givens, numbers=numbers).count == len(expected)
    assert len(report.solutions) == min(len(expected), 2)
    assert set(report.solutions) <= expected
    if len(expected) > 1:
        cells = product(range(len(givens)), repeat=2)
        assert list(report.open) == [
            (r, c) for r, c in cells if len({s[r][c] for s in expected}) > 1
        ]


def test_counts_against_the_list_of_order_4():
    every = [
        np.rot90(s, k)
        for square in magic.squares(4)
        for s in (square.array, square.array.T)
        for k in range(4)
    ]
    assert len({square.tobytes() for square in every}) == 7040
    assert all(oracle.is_normal(square.tolist()) for square in every)
    rng, stack = random.Random(1), np.array(every)
    for _ in range(40):
        givens = np.array(blanked(rng.choice(every).tolist(), rng.randint(10, 15), rng), float)
        matches = ((stack == givens) | np.isnan(givens)).all(axis=(1, 2)).sum()
        assert magic.count(givens).count == matches


def test_a_conflict_is_minimal():
    givens = [[1, 2, None, None], [3, None, None, None], [None, None, 9, None], [None] * 4]
    conflict = magic.check(givens).conflict

    def verdict(cells):
        return magic.solve(
            [[givens[r][c] if (r, c) in cells else None for c in range(4)] for r in range(4)]
        ).verdict

    assert verdict(conflict) == "none"
    assert all(verdict(set(conflict) - {cell}) != "none" for cell in conflict)


@pytest.mark.parametrize(
    ("order", "blanks"), [(7, 24), (7, 25), (9, 75), (12, 140), (20, 400), (200, 300)]
)
def test_larger_squares(order, blanks):
    rows = blanked(magic.build(order, seed=blanks).tolist(), blanks, random.Random(0))
    if order == 200:  # each line has a blank or two, so that they give one another away
        rows = magic.build(order).tolist()
        for r in range(150):
            rows[r][r] = rows[r][r + 1] = None
    result = magic.solve(rows)
    assert result.solutions
    assert all(map(oracle.is_normal, result.solutions))


def test_out_of_time_is_unknown():
    assert magic.solve([[None] * 12] * 12, numbers=range(144), timeout=0).verdict == "unknown"
    count = magic.count([[None] * 6] * 6, timeout=0.05)
    assert (count.exact, count.timed_out) == (False, True)


@pytest.mark.parametrize("seed", range(80))
def test_any_integers_against_the_general_square_of_order_3(seed):
    rng, total = random.Random(seed), [None, 30, 30, 31][seed % 4]
    givens = blanked(
        [[rng.randint(8, 12) for _ in range(3)] for _ in range(3)], rng.randint(5, 8), rng
    )
    squares = (
        ((c - b, c + a + b, c - a), (c - a + b, c, c + a - b), (c + a, c - a - b, c + b))
        for c in (range(2, 19) if total is None else [10] * (total == 30))
        for a, b in product(range(-12, 13), repeat=2)
    )
    known = [(at, value) for at, value in enumerate(oracle.flat(givens)) if value is not None]
    expected = {s for s in squares if all(s[at // 3][at % 3] == value for at, value in known)}
    result = magic.solve(givens, sum=total or "any")
    assert result.verdict == ["none", "unique", "multiple"][min(len(expected), 2)]
    assert all(map(oracle.is_magic, result.solutions))
    assert magic.count(givens, sum=total or "any").infinite == (len(expected) > 1)


def test_an_answer_is_marked():
    puzzle = "8 . . / . . . / . 9 ."
    assert magic.check(puzzle, answer=". 1 6 / 3 5 7 / 4 . 2").ok
    assert magic.check(puzzle, answer="6 1 8 / 7 5 3 / 2 9 4").answer.changed == ((0, 0),)
    assert "Row 1 adds up to 16" in str(magic.check(puzzle, answer="8 1 7 / 3 5 6 / 4 9 2"))


@pytest.mark.skipif(not shutil.which("glpsol"), reason="glpsol, of GLPK, is not installed")
@pytest.mark.parametrize(("format", "flag"), [("lp", "--lp"), ("mps", "--freemps")])
@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("8 . . / . . . / . 9 .", {}),
        ("3 . . / . . . / . 4 .", {"numbers": range(-4, 5)}),
        ("-7 . . / . . . / . 40 .", {"sum": 30}),
        ("-7 . 3 / . . . / . 40 .", {"sum": "any", "kind": "associative"}),
    ],
)
def test_glpk_solves_the_model(text, rules, format, flag, tmp_path):
    (tmp_path / "model").write_text(magic.model(text, format, **rules))
    subprocess.check_output(["glpsol", flag, "model", "-o", "out"], cwd=tmp_path)
    found = re.findall(r"x_r\dc\d(?:_(\w+))?\s+\*\s+(-?\d+)", (tmp_path / "out").read_text())
    cells = [
        int((name or value).replace("m", "-")) for name, value in found if not name or value == "1"
    ]
    assert cells == oracle.flat(magic.solve(text, **rules).solution)


@pytest.mark.parametrize("kind", ["pandiagonal", "associative", "most-perfect"])
def test_a_kind_against_the_list_of_order_4(kind):
    holds = getattr(oracle, "is_" + kind.replace("-", "_"))
    expected = [square for square in magic.squares(4) if holds(square.tolist())]
    assert list(magic.squares(4, kind=kind)) == expected
    assert magic.census(4, kind=kind).distinct == len(expected)


def test_what_needs_no_search():
    assert (
        magic.solve([[None] * 6] * 6, numbers=range(0, 72, 2), kind="associative").verdict == "none"
    )
    assert magic.check([[None] * 20] * 20).verdict == "multiple"


@pytest.mark.parametrize("blank", [False, True])
def test_a_large_square_obeys_the_timeout(blank):
    rows = magic.build(101).tolist()
    rows[3][4] = None if blank else rows[3][4]
    for verb in (magic.check, magic.solve):
        assert (verb(rows, timeout=0).verdict, verb(rows).verdict) == ("unknown", "unique")
    assert magic.count(rows, timeout=0).timed_out
    assert magic.check(rows, answer=magic.build(101), timeout=0).timed_out


@pytest.mark.parametrize("scale", [1, 10**30])
def test_wrong_numbers_against_a_plain_count(scale):
    rng = random.Random(scale)
    for _ in range(50):
        cells, stock = ([scale * rng.randrange(12) for _ in range(9)] for _ in "ab")
        found = magic.check([cells[:3], cells[3:6], cells[6:]], numbers=stock).properties
        held, wanted = Counter(cells), Counter(stock)
        assert found.missing == tuple(sorted(wanted - held))
        assert found.extra == tuple(sorted(held.keys() - wanted.keys()))
        repeats = [(n, times) for n, times in sorted(held.items()) if times > max(wanted[n], 1)]
        assert [(n, len(places)) for n, places in found.repeated] == repeats
