"""The techniques and the rating against published positions and ratings."""

import random
import re

import pytest
import sudoku_oracle as oracle
from sudoku_puzzles import confirm

from loshu import sudoku
from loshu.core.deadline import Deadline
from loshu.grid.explaining import rating

# By HoDoKu's first code, the techniques that have that code and the following ones.
RUNS = {
    0: "last-cell - hidden-single naked-single",
    100: "pointing claiming",
    110: "locked-pair locked-triple",
    200: "naked-pair naked-triple naked-quad",
    210: "hidden-pair hidden-triple hidden-quad",
    300: "x-wing swordfish jellyfish",
    310: "finned-x-wing finned-swordfish finned-jellyfish",
    320: "sashimi-x-wing sashimi-swordfish sashimi-jellyfish",
    331: "franken-fish franken-fish",
    340: "finned-franken-fish finned-franken-fish finned-franken-fish",
    362: "finned-mutant-fish - finned-mutant-fish",
    400: "skyscraper two-string-kite empty-rectangle turbot-fish",
    500: "colour-trap colour-wrap multi-colour-trap multi-colour-wrap",
    600: " ".join(f"unique-rectangle-{n}" for n in range(1, 7)) + " hidden-rectangle",
    607: "avoidable-rectangle-1 avoidable-rectangle-2",
    610: "bug-1",
    701: "x-chain xy-chain remote-pairs",
    800: "xy-wing xyz-wing - w-wing",
    901: "als-xz als-xy-wing als-chain death-blossom",
    1101: "sue-de-coq",
}
CODES = {
    f"{code:04}": name
    for first, names in RUNS.items()
    for code, name in enumerate(names.split(), first)
    if name != "-"
}
CODES |= dict.fromkeys(["03411", "03421"], "finned-franken-fish") | {"03621": "finned-mutant-fish"}
CODES |= dict.fromkeys(["0709-1", "0710-1", "0710-2", "0711-1", "0711-2"], "grouped-chain")
CODES |= dict.fromkeys(["0709-2", "0710-3", "0710-4", "0711-3", "0711-4"], "grouped-als-chain")


def position(cells, deleted):
    marks = re.findall(r"\+?.", cells)
    places = [f"{r}{c}" for r in range(1, 10) for c in range(1, 10)]
    return sudoku.Puzzle(
        oracle.square([int(mark) if mark.isdigit() else 0 for mark in marks]),
        entries=oracle.square([int(mark) if mark[0] == "+" else 0 for mark in marks]),
        candidates=oracle.square(
            [[v for v in range(1, 10) if f"{v}{at}" not in deleted] for at in places]
        ),
    )


@pytest.mark.parametrize("code", CODES)
@pytest.mark.long
def test_hodokus_cases(corpus, code):
    lines = (corpus / "sudoku" / "hodoku_reglib-1.3.txt").read_text().splitlines()
    cases = [line.split(":") for line in lines if re.match(f":{code}[:-]", line)]
    assert cases
    for _, variant, _, cells, deleted, removed, placed, *_ in cases:
        steps = sudoku.hint(position(cells, deleted), all=True, only=CODES[code]).steps
        results = [{f"{v}{r + 1}{c + 1}" for (r, c), v in s.place + s.remove} for s in steps]
        assert all(step.text for step in steps)
        expected = {*(removed or placed).split()}
        if variant.endswith("x"):
            assert not results
        elif code == "0709-1":  # one of these loops removes a candidate more than its case lists
            assert any(expected <= result and len(result - expected) <= 1 for result in results)
        else:
            assert expected in results
        for step in steps:
            confirm(step)


def sample(corpus, name, count):
    lines = (corpus / "sudoku" / f"{name}.txt").read_text().splitlines()
    return [line.split() for line in random.Random(1).sample(lines, count)]


def test_the_classic_rating(corpus):
    rows = sample(corpus, "berthier_cb000_ser", 1000)
    errors = [abs(sudoku.rate(sudoku.parse(text)).rating - float(ser)) for text, ser, _ in rows]
    assert errors.count(0) >= 995


@pytest.mark.long
def test_the_native_rating_agrees_on_the_rarer_techniques(corpus):
    lines = (corpus / "sudoku" / "berthier_cb000_ser.txt").read_text().splitlines()
    by_rating = {}
    for text, ser, _ in map(str.split, lines):
        by_rating.setdefault(ser, []).append(text)
    for text in (text for texts in by_rating.values() for text in texts[:2]):
        board = sudoku.parse(text).board
        assert rating.native_steps(board, Deadline()) == rating.plain_steps(board, Deadline())


def test_the_native_rating_agrees_on_permuted_hard_puzzles(corpus):
    for seed, (text,) in enumerate(sample(corpus, "magictour_top1465", 12)):
        board = sudoku.transform(sudoku.parse(text), seed=seed).board
        assert rating.native_steps(board, Deadline(), 8.5) == rating.plain_steps(
            board, Deadline(), 8.5
        )


@pytest.mark.parametrize(("name", "count"), [("magictour_top1465", 8), ("forum_hardest_1106", 1)])
@pytest.mark.long
def test_the_checker_accepts_the_explanations_of_hard_puzzles(corpus, name, count):
    for (text,) in sample(corpus, name, count):
        explanation = sudoku.explain(sudoku.parse(text))
        assert explanation.solved
        assert sudoku.verify(explanation).ok
