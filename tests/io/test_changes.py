"""A line or a cell too many or too few never gives another puzzle without a word."""

import io
import random
import re

import openpyxl
import pytest
import sudoku_oracle as oracle

import loshu
from loshu.families import family_named
from loshu.io.source import Source


def table(rng, family):
    """Rows of marks, with a clue in each corner so that the edges show."""
    if family == "magic":
        full = (
            family_named(family).library.build(rng.choice([3, 4, 5]), seed=rng.randrange(99)).grid
        )
    else:
        full = oracle.square(oracle.patterned(rng, *rng.choice([(2, 2), (2, 3), (3, 3)]), 1.1))
    edge = (0, len(full) - 1)
    return [
        [
            str(v) if rng.random() < 0.5 or (r in edge and c in edge) else "."
            for c, v in enumerate(row)
        ]
        for r, row in enumerate(full)
    ]


def joined(rows, joint, blank=".", row="{}", between="\n"):
    return between.join(row.format(joint.join(cells).replace(".", blank)) for cells in rows)


def workbook(rows, top, left):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for r, row in enumerate(rows, top):
        for c, mark in enumerate(row, left):
            book.active.cell(r, c, None if mark == "." else int(mark))
    book.save(data)
    return data.getvalue()


FORMS = {
    "spaced": lambda rows: joined(rows, " "),
    "packed": lambda rows: joined(rows, ""),
    "one line": lambda rows: joined(rows, "", between=""),
    "slashes": lambda rows: joined(rows, " ", between=" / "),
    "double spaced": lambda rows: joined(rows, " ", between="\n\n"),
    "csv": lambda rows: joined(rows, ",", ""),
    "titled csv": lambda rows: "Puzzle 1\n" + joined(rows, ";", row=";{}"),
    "markdown": lambda rows: joined(rows, " | ", " ", "| {} |"),
    "array": lambda rows: "grid = [\n" + joined(rows, ", ", "None", "[{}],") + "\n]",
    "latex": lambda rows: joined(rows, " & ", r"\cdot", r"{} \\"),
    "post": lambda rows: "Any ideas?\n[code]" + joined(rows, " ", row="> {}") + "[/code]\nThanks",
    "workbook": lambda rows: workbook(rows, 3, 2),
}


def read(family, data):
    data = data.encode() if isinstance(data, str) else data
    source = Source(io.BytesIO(data), "f", len(data))
    return [record for _line, record in family_named(family).formats.reader()(source)]


def changed(rng, rows):
    rows, r, c = [list(row) for row in rows], rng.randrange(len(rows)), rng.randrange(len(rows))
    match rng.randrange(4):
        case 0:
            del rows[r]
        case 1:
            rows.insert(r + rng.randrange(2), rng.sample(rows[c], len(rows)))
        case 2:
            del rows[r][c]
        case _:
            rows[r].insert(c + rng.randrange(2), rng.choice(".1"))
    return rows


def is_evident(rows, spoilt):
    """A workbook records no empty cell, so only a change in how far the clues reach can show."""

    def reach(table):
        filled = [(r, c) for r, row in enumerate(table) for c, m in enumerate(row) if m != "."]
        return [max(side) - min(side) for side in zip(*filled, strict=True)]

    return max(reach(spoilt)) > max(reach(rows))


@pytest.mark.parametrize("family", ["sudoku", "latin", "magic"])
@pytest.mark.parametrize("form", FORMS)
def test_a_grid(family, form):
    rng, spell = random.Random(f"{family} {form}"), FORMS[form]
    for _ in range(12 if form == "workbook" else 60):
        rows = table(rng, family)
        if family == "magic" and form in ("packed", "one line"):
            rows = [[mark[-1] for mark in row] for row in rows]
        (puzzle,) = read(family, spell(rows))
        assert [[str(value) for value in row] for row in puzzle.givens] == [
            [mark.replace(".", "None") for mark in row] for row in rows
        ]
        spoilt = changed(rng, rows)
        if form == "workbook" and not is_evident(rows, spoilt):
            continue
        found = read(family, spell(spoilt))
        is_told = any(isinstance(r, loshu.LoshuError) or r.unread != puzzle.unread for r in found)
        assert is_told or [r.givens for r in found] == [puzzle.givens], spell(spoilt)


@pytest.mark.parametrize("format", ["non", "nin", "xml", "picture"])
def test_a_nonogram(format):
    """Only a form that states its size can show a lost line. In a picture, cells can show."""
    rng, verbs = random.Random(format), family_named("nonogram").library
    for _ in range(60):
        picture = [[1] * 6] + [[1, *(rng.randrange(2) for _ in range(5))] for _ in range(4)]
        puzzle = verbs.Puzzle.from_picture(picture)
        lines = verbs.convert(puzzle, format).splitlines()
        at = rng.choice([n for n, line in enumerate(lines) if re.match(r"[\d#|]|<line", line)])
        if format == "picture":
            lines[at] = rng.choice([lines[at][1:], lines[at] + "#"])
        else:
            lines[at : at + 1] = [lines[at]] * rng.choice([0, 2])
        for found in read("nonogram", "\n".join(lines) + "\n"):
            is_told = isinstance(found, loshu.LoshuError) or found.unread
            assert is_told or (found.rows, found.columns) == (puzzle.rows, puzzle.columns), lines
