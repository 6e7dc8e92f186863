"""A generated picture keeps its title until it is solved, and always has its credit."""

import io

import pytest
from pypdf import PdfReader
from support import loshu

from loshu import draw, nonogram, sudoku

(MADE,) = nonogram.generate(size=10, seed=1)
PUZZLE = MADE.puzzle
TITLE, LICENCE = PUZZLE.credits.title, PUZZLE.credits.licence.split()[-1]


def pdf_text(data):
    reader = PdfReader(io.BytesIO(data))
    return " ".join([str(reader.metadata), *(page.extract_text() for page in reader.pages)])


@pytest.mark.parametrize(
    ("answer", "is_solved"),
    [
        (lambda: MADE, False),
        (lambda: nonogram.hint(PUZZLE), False),
        (lambda: nonogram.explain(PUZZLE), False),
        (lambda: nonogram.solve(PUZZLE), True),
        (lambda: nonogram.check(PUZZLE), True),
        (lambda: PUZZLE.changed(entries=PUZZLE.solution), True),
    ],
)
def test_every_format_has_the_credit_and_only_a_solution_the_title(answer, is_solved, tmp_path):
    texts = [str(shown := answer())]
    for format in ("svg", "html", "pdf"):
        shown.save(path := tmp_path / f"a.{format}")
        texts.append(pdf_text(path.read_bytes()) if format == "pdf" else path.read_text("utf-8"))
    assert {(TITLE in text, LICENCE in text) for text in texts} == {(is_solved, True)}


def test_the_credit_stays_without_a_title_and_is_told_if_the_format_has_no_room():
    text = nonogram.convert(PUZZLE, "non")
    assert LICENCE in loshu("nonogram", "show", text, "--no-title", "--to", "svg").stdout
    assert LICENCE in loshu("nonogram", "explain", text, "--step", 1, "--to", "svg").stdout
    told = [
        loshu("nonogram", "generate", "--size", 10, "--seed", 1, "--to", to)
        for to in ("nin", "non")
    ]
    assert [LICENCE in done.stderr for done in told] == [True, False]


def test_icons_as_symbols_have_their_credit():
    for theme, has_icons in (("animals", True), ("letters", False)):
        (made,) = sudoku.generate(size=4, theme=theme, seed=1)
        for pdf in draw.picture(made.figure(), "pdf"), draw.document(made.pages(), "pdf"):
            assert ("Pictures adapted" in pdf_text(pdf)) == has_icons
