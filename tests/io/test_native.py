"""Packs are only a fast path: the full reader must read the same from every file."""

import random

import pytest
from sudoku_oracle import CLASSIC, SECOND, SOLVED

import loshu
from loshu.io.description import WORDS
from loshu.io.source import Source
from loshu.sudoku import formats
from loshu.sudoku.formats.packs import FIRST_LINES
from loshu.sudoku.pack import Pack

ZEROS = CLASSIC.replace(".", "0")
GRIDS = [CLASSIC, ZEROS, SECOND, SOLVED, CLASSIC[1:], "0" + CLASSIC[1:], ZEROS + "0", "." * 81]
FIELDS = [
    *GRIDS,
    *["7.2", "a0f3", "id7", "ED=1.2/1.2/1.2", "Easy", "hard", "HARD", "eAsy", "diagonal", "X", "é"],
    *["r1c1", "R1C1", "aB3", "#", "# mine", "//", '"', "...", "1" * 35, "1..4.4.........1", "-"],
    *["1234/3412/2143/4321", "9.85e-80", "3x3:a1", "[b]", "(1)", "sep=", "0.0", "--", "puzzle"],
    *[SECOND.replace(".", "x"), " ".join(ZEROS), "/".join([SECOND[:9]] * 9), "1000100010001000"],
]
HEADERS = [
    "puzzle,solution",
    "id,puzzle,level",
    "puzzle;rating;source",
    "puzzle,variant",
    ",puzzle",
]


def outcomes(text, packs):
    """Each puzzle's clues and unread parts, or its error, and how many came in packs."""
    found, native = [], 0
    for _line, record in formats.reader(packs=packs)(Source.from_text(text, "f")):
        if isinstance(record, loshu.LoshuError):
            found.append(str(record))
            continue
        is_pack = isinstance(record, Pack)
        puzzles = map(record.__getitem__, range(len(record))) if is_pack else [record]
        found += [(puzzle.givens, puzzle.rules, puzzle.unread) for puzzle in puzzles]
        native += len(record) if is_pack else 0
    return found, native


def line(rng, joints):
    def field():
        return rng.choice(sorted(WORDS) if rng.random() < 0.1 else FIELDS)

    before, after = ([field() for _ in range(rng.choice(n))] for n in ([0, 0, 1], [0, 1, 1, 2, 3]))
    fields = [*before, rng.choice(GRIDS), *after] if rng.random() < 0.9 else [field()]
    return "".join(field + rng.choice(joints) for field in fields)[:-1]


@pytest.mark.parametrize("first_lines", [0, FIRST_LINES])
@pytest.mark.parametrize("seed", range(8))
def test_it_reads_as_python_does(seed, first_lines, monkeypatch):
    monkeypatch.setattr(formats.packs, "FIRST_LINES", first_lines)
    rng, native = random.Random(seed), 0
    for _ in range(150):
        header = [rng.choice(HEADERS)] * (seed % 2)
        joints = [";" if ";" in header[0] else ","] if header else [" ", ",", "\t", ";", "  "]
        text = "\n".join(header + [line(rng, joints) for _ in range(rng.randint(1, 5))]) + "\n"
        (fast, count), (slow, _) = outcomes(text, packs=True), outcomes(text, packs=False)
        assert fast == slow, text
        native += count
    assert native > 10


@pytest.mark.parametrize("header", ["", "puzzle,solution\n", "puzzle,comment\n"])
def test_a_second_puzzle_in_a_last_field_is_not_passed_over(header):
    (found,), _ = outcomes(f"{header}{CLASSIC},{'7,' * bool(header)}{SECOND}\n", packs=True)
    assert "more than one puzzle" in found or found[2]


@pytest.mark.parametrize(
    ("header", "form", "named"),
    [
        ("", "{} 11.9 tarek", "line 300, '11.9 tarek'"),
        ("", "killer,{}", "line 300, 'killer'"),
        ("puzzle,tag\n", "{},abc", "the column 'tag', with 'abc'"),
    ],
)
def test_lines_with_unknown_words_come_in_packs_and_list_them(header, form, named):
    text = header + "".join(form.format(grid) + "\n" for grid in [CLASSIC, ZEROS] * 150)
    (fast, count), (slow, _) = outcomes(text, packs=True), outcomes(text, packs=False)
    assert fast == slow
    assert fast[-1][2] == (named,)
    assert count >= 300 - FIRST_LINES
