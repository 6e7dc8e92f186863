"""Each step is compared with all the solutions, which a plain search finds."""

import json
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pypdf
import pytest
from squares_oracle import flat, is_magic
from support import loshu, objects

from loshu import magic

ORDER = ["magic-sum", "one-blank", "centre", "two-lines", "several-lines", "cases"]


def images(rows):
    for _turn in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        yield from (flat(rows), flat(rows[::-1]))


def dug(square, clues, chance):
    kept = chance.sample(range(len(square) ** 2), clues)
    return [
        [n if r * len(row) + c in kept else None for c, n in enumerate(row)]
        for r, row in enumerate(square)
    ]


def check_steps(rows, solutions, **rules):
    """Require that the steps fill just the cells on which the solutions agree."""
    found, size = magic.explain(rows, **rules), len(rows)
    for step in found:
        for (r, c), value in step.place:
            assert {each[r * size + c] for each in solutions} <= {value}, step
        assert step.sum is None or {sum(each[:size]) for each in solutions} <= {step.sum}
        for sides in re.findall(r"is (\d+) - (\d+) = (-?\d+)\.$", step.text):
            assert int(sides[0]) - int(sides[1]) == int(sides[2])
    if solutions:
        agreed = [v[0] if len({*v}) == 1 else None for v in zip(*solutions, strict=True)]
        assert flat(found.grid) == agreed
    assert found.solved == (len(solutions) == 1)
    assert bool(found.clash()) == (not solutions)
    assert magic.verify(json.loads(json.dumps(found.to_json()))).ok, found
    return [step.technique for step in found]


def fitting(rows, squares):
    clues = [(at, n) for at, n in enumerate(flat(rows)) if n is not None]
    return [each for each in squares if all(each[at] == n for at, n in clues)]


@pytest.mark.parametrize("size", [3, 4])
def test_steps_in_normal_squares(size):
    every = [each for square in magic.squares(size) for each in images(square.tolist())]
    chance, used = random.Random(size), Counter()
    for seed in range(60):
        rows = dug(
            magic.build(size, seed=seed).tolist(), chance.randint(size - 2, 2 * size - 1), chance
        )
        if seed % 5 == 0:
            rows[chance.randrange(size)][chance.randrange(size)] = chance.randint(1, size**2)
        used.update(check_steps(rows, fitting(rows, every)))
    assert {"magic-sum", "one-blank", "two-lines", "centre" if size == 3 else "cases"} <= {*used}


@pytest.mark.parametrize("unit", [1, Fraction(1, 4)])
def test_steps_with_any_numbers(unit):
    def lucas(a, b, c):  # every magic square of order 3
        return [c - b, c + a + b, c - a, c - a + b, c, c + a - b, c + a, c - a - b, c + b]

    every = [[n * unit for n in lucas(*abc)] for abc in product(range(-7, 8), repeat=3)]
    chance, used = random.Random(1), Counter()
    for _try in range(60):
        cells = [n * unit for n in lucas(*(chance.randint(-2, 2) for _k in range(3)))]
        rows = dug([cells[:3], cells[3:6], cells[6:]], chance.randint(2, 5), chance)
        used.update(check_steps(rows, fitting(rows, every), sum="any"))
    assert {*used} == {*ORDER} - {"cases"}


@pytest.mark.parametrize("kind", ["pandiagonal", "associative", "most-perfect"])
def test_steps_in_other_kinds(kind):
    every = [e for square in magic.squares(4, kind=kind) for e in images(square.tolist())]
    for seed in range(8):
        rows = dug(magic.build(4, kind=kind, seed=seed).tolist(), 2 + seed % 3, random.Random(seed))
        check_steps(rows, fitting(rows, every), kind=kind)


def test_the_easiest_technique_comes_first():
    (made,) = magic.generate(size=4, minimal=True, seed=2)
    for step in (found := magic.explain(made.puzzle)).steps[1:]:
        easier = ORDER[: ORDER.index(step.technique)]
        assert not magic.hint(made.puzzle, entries=step.position.grid, only=easier).steps
    assert is_magic(found.grid)
    assert magic.explain("8 . . / . . . / . 9 .", only="magic-sum").stuck


def test_the_checker_finds_a_changed_step():
    for puzzle in ("8 . . / . . . / . 9 .", next(magic.generate(minimal=True, seed=2)).puzzle):
        text = json.dumps(magic.explain(puzzle).to_json())
        for number in range(len(json.loads(text)["steps"])):
            step = (record := json.loads(text))["steps"][number]
            step["sum"] += 1
            step["place"] = [each | {"value": each["value"] + 1} for each in step["place"]]
            assert (magic.verify(record).confirmed, magic.verify(record).ok) == (number, False)


@pytest.mark.parametrize("weight", [float("inf"), "1/0", "1e999999999"])
def test_the_checker_refuses_a_weight_that_is_no_number(weight):
    record = magic.explain("8 . . / . . . / . 9 .").to_json()
    record["steps"][1]["premises"][0]["weight"] = weight
    assert (magic.verify(record).confirmed, magic.verify(record).ok) == (1, False)


def test_hints_lead_to_the_end_and_find_mistakes():
    puzzle, mine = "0.8 . . / . 0.5 . / . 0.9 .", [[None] * 3 for _row in range(3)]
    while not (found := magic.hint(puzzle, entries=mine)).solved:
        (((r, c), mine[r][c]),) = found.steps[0].place
    assert is_magic(found.grid)
    wrong = magic.hint(puzzle, entries=". 0.1 . / 0.4 . . / . . .").to_json()
    assert (wrong["mistakes"], wrong["steps"]) == (
        [{"cell": "r2c1", "kind": "entry", "value": "0.4"}],
        [],
    )


def test_the_commands(tmp_path):
    puzzle = "4 1/2 3 / 1 1/2 . . / . . ."
    (record,) = objects(loshu("magic", "explain", puzzle, "--json", "--verify"))
    assert (record["verified"], record["grid"][1]) == (True, ["1 1/2", "2 1/2", "3 1/2"])
    assert loshu("magic", "explain", "-", "--verify", stdin=json.dumps(record)).returncode == 0
    for name in ("steps.html", "steps.pdf"):
        assert loshu("magic", "explain", puzzle, "-o", tmp_path / name).returncode == 0
    assert (tmp_path / "steps.html").read_text("utf-8").count("<svg") >= len(record["steps"])
    assert "Step 1" in "".join(
        p.extract_text() for p in pypdf.PdfReader(tmp_path / "steps.pdf").pages
    )
    assert loshu("magic", "hint", puzzle, "--timeout", 0).returncode == 3


def test_a_mistake_is_shown_by_its_line():
    found = magic.hint("8 . . / . . . / . 9 .", entries="8 2 . / . 5 . / . 9 .")
    assert "Column 2 adds up to 16, and not 15." in found.text
