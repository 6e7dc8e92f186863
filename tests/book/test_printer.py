"""The printer's rules and the cover, measured in the PDFs with no help from the preflight."""

import io
import math
import re
import shlex
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader
from support import EXAMPLES, ROOT, loshu, objects

from loshu import IllegalError, LoshuError, book
from loshu.book import entries
from loshu.book.printer import check_digit
from loshu.book.samples import samples_of
from loshu.draw.scene import Paint
from loshu.nonogram.pages import PAGES

CLASSIC = book.Section(files=EXAMPLES / "classic.txt")


def read(pdf):
    return PdfReader(io.BytesIO(pdf))


def measured(page):
    """Return the width of each stroke, and each text with its size and its place."""
    lines, texts, pen = [], [], [1.0]

    def follow(operator, operands, matrix, _text_matrix):
        if operator == b"q":
            pen.append(pen[-1])
        elif operator == b"Q":
            pen.pop()
        elif operator == b"w":
            pen[-1] = float(operands[0])
        elif operator in (b"S", b"s", b"B", b"B*", b"b", b"b*"):
            lines.append(pen[-1] * math.hypot(*matrix[:2]))

    def note(text, matrix, _text_matrix, _font, size):
        if text.strip():
            texts.append((text.strip(), size * math.hypot(*matrix[:2]), matrix[4], matrix[5]))

    page.extract_text(visitor_operand_before=follow, visitor_text=note)
    return lines, texts


def assert_printable(pdf):
    reader = read(pdf)
    lines, texts = (
        [each for part in parts for each in part]
        for parts in zip(*map(measured, reader.pages), strict=True)
    )
    assert min(lines) >= 0.75
    assert min(size for _text, size, _x, _y in texts) >= 7
    assert not reader.outline
    assert not any("/Annots" in page for page in reader.pages)


def made_of(*sections, **keys):
    return book.make(book.Recipe(sections=sections or [CLASSIC], seed=1, **keys))


def test_the_manuals_command_gives_an_interior_and_a_cover_that_a_printer_takes(tmp_path):
    (command,) = re.findall(
        r"loshu (book examples/book.*)", (ROOT / "docs/books.md").read_text("utf-8")
    )
    words = [ROOT / word if word.startswith("examples") else word for word in shlex.split(command)]
    (summary,) = objects(loshu(*words, "--json", cwd=tmp_path))
    assert summary["preflight"] == summary["warnings"] == []
    interior, cover = ((tmp_path / summary[key]).read_bytes() for key in ("file", "cover"))
    assert_printable(interior)
    assert_printable(cover)
    (wrap,), pages = read(cover).pages, len(read(interior).pages)
    size = [float(side) / 72 for side in wrap.mediabox[2:]]
    assert size == pytest.approx([12.25 + 0.002252 * pages, 9.25], abs=1e-4)
    assert summary["cover_size"] == pytest.approx(size, abs=1e-4)


@pytest.mark.parametrize(("trim", "large_print"), [("6x9", False), ("letter", True)])
def test_every_kind_of_puzzle_keeps_the_least_line_and_type(trim, large_print):
    made = made_of(
        book.Section(
            files=[EXAMPLES / name for name in ("killer.json", "hexadoku.txt", "diagonal.json")]
        ),
        book.Section(family="nonogram", size=30, count=2),
        book.Section(family="latin", variant="calcudoku,futoshiki", size=5, count=1),
        book.Section(family="magic", sum=1000, count=1),
        book.Section(family="sudoku", size=4, theme="animals", count=1),
        trim=trim,
        large_print=large_print,
    )
    assert made.preflight == ()
    assert_printable(made.pdf)
    assert_printable(made.cover)


def test_a_thin_book_is_filled_out_with_pages_that_are_not_blank():
    pages = read(made_of().pdf).pages
    assert len(pages) == 24
    assert "Notes" in pages[-1].extract_text()
    assert "BBB" not in "".join("-" if page.extract_text() else "B" for page in pages)
    short = made_of(min_pages=0)
    assert short.preflight == (
        f"The book has {short.pages} pages. This paper and size take from 24 to 828.",
    )


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        ({"isbn": "978-0-306-40615-8"}, "check digit would be 7"),
        ({"isbn": "12345"}, "12345 is not an ISBN"),
        ({"trim": "9x12"}, "The page is 9 × 12 in"),
        ({"trim": "5x8", "answers_per_page": 20}, r"Page \d+: some type is [45]\.\d+ pt, under 7"),
        ({"paper": "standard color"}, "take from 72 to 600"),
        ({"cover_art": EXAMPLES / "kite.png"}, r"The cover: an image has \d+ dpi, under 300"),
    ],
)
def test_the_preflight_names_what_a_choice_breaks(keys, finding):
    (found,) = made_of(**keys).preflight
    assert re.search(finding, found)


def test_colour_needs_colour_paper():
    section = book.Section(files=EXAMPLES / "tulip.xml")
    assert "a puzzle is in colour" in made_of(section).preflight[0]
    assert made_of(section, paper="colour").preflight == ()


@pytest.mark.parametrize("isbn", ["ISBN-13: 978-0-306-40615-7", "0 8044 2957 x", "9791090636071"])
def test_a_right_isbn_passes(isbn):
    assert made_of(isbn=isbn).preflight == ()


def test_any_one_wrong_digit_changes_the_check_digit():
    right = "9780306406157"
    for at in range(3, 12):
        for digit in set("0123456789") - {right[at]}:
            assert check_digit(right[:at] + digit + right[at + 1 :]) != "7"


@pytest.mark.parametrize(
    ("paper", "pages", "thickness", "has_text"),
    [
        ("white", 78, 0.002252, False),
        ("white", 90, 0.002252, False),  # 7 pt would come too near the folds
        ("cream", 90, 0.0025, True),
        ("white", 300, 0.002252, True),
    ],
)
def test_the_spine_follows_the_pages_and_has_text_where_it_fits(paper, pages, thickness, has_text):
    made = made_of(title="Rain", author="Dvořák", trim="6x9", paper=paper, min_pages=pages)
    (wrap,), spine = read(made.cover).pages, 72 * pages * thickness
    assert float(wrap.mediabox.width) == pytest.approx(2 * (432 + 9) + spine, abs=0.01)
    texts = measured(wrap)[1]
    on_spine = [each for each in texts if 441 < each[2] < 441 + spine]
    assert [each[0] for each in on_spine] == ["Rain", "Dvořák"] * has_text
    for _text, size, x, _y in on_spine:  # letters reach 0.76 above their line, and 0.24 below
        assert 441 + 4.5 - 0.2 <= x - 0.24 * size < x + 0.76 * size <= 441 + spine - 4.5 + 0.2
    assert not [
        each for each in texts if 441 - 18 - 144 < each[2] < 441 and each[3] < 9 + 18 + 86.4
    ]
    assert all(27 <= x <= wrap.mediabox.width - 27 and 27 <= y <= 666 - 27 for *_, x, y in texts)


def test_the_publishers_blurb_and_artwork(tmp_path):
    Image.new("RGB", (1838, 2775), "teal").save(tmp_path / "front.png")
    keys = {"title": "Rain", "trim": "6x9", "blurb": "A **fine** book."}
    art, design = (
        made_of(**keys, **{key: tmp_path / "front.png"}) for key in ("cover_art", "cover_design")
    )
    assert art.preflight == design.preflight == ()
    for made, has_title in ((art, True), (design, False)):
        (wrap,) = read(made.cover).pages
        assert len(wrap.images) == 1
        assert "fine" in wrap.extract_text()
        assert ("Rain" in wrap.extract_text()) is has_title
    with pytest.raises(IllegalError, match="blurb does not fit"):
        made_of(blurb="word " * 9_000)


def test_a_whole_cover_of_the_wrong_shape_is_named(tmp_path):
    recipe = book.Recipe(sections=[CLASSIC], trim="6x9", cover_design=tmp_path / "wrap.jpg")
    Image.new("RGB", (3691, 2775), "teal").save(recipe.cover_design)
    assert book.make(recipe).preflight == ()
    assert "shape of 12.475 × 9.250 in" in book.make(replace(recipe, min_pages=100)).preflight[-1]


def test_a_cover_overwrites_neither_the_book_nor_an_input(tmp_path):
    (own := tmp_path / "own.pdf").write_bytes(made_of().pdf)
    made = made_of(back=own)
    for cover, cause in ((tmp_path / "a.pdf", "file of its own"), (own, "also an input")):
        with pytest.raises(LoshuError, match=cause):
            made.save(tmp_path / "a.pdf", cover=cover)
    assert list(tmp_path.iterdir()) == [own]


def test_a_front_of_the_wrong_shape_is_named(tmp_path):
    Image.new("L", (2800, 2800)).save(tmp_path / "a.png")
    (found,) = made_of(trim="6x9", cover_design=tmp_path / "a.png").preflight
    assert "shape of 6.125 × 9.250 in" in found


def test_a_killers_cover_shows_its_sums():
    made = made_of(book.Section(files=EXAMPLES / "killer.json"), trim="6x9")
    assert sum(text.isdecimal() for text, *_ in measured(read(made.cover).pages[0])[1]) > 20


@pytest.mark.parametrize("trim", ["5x8", "8.5x11"])
@pytest.mark.parametrize(
    "names", [["killer.json"], ["turtle.non"], ["classic.txt", "killer.json", "turtle.non"]]
)
def test_a_cover_gives_no_answer_away(names, trim, monkeypatch):
    sections = [book.Section(files=EXAMPLES / name) for name in names]
    made = made_of(*sections, trim=trim)
    assert_printable(made.cover)
    # It is the same whatever the answers are.
    solve = entries._unique_solution
    monkeypatch.setattr(entries, "_unique_solution", lambda *given: solve(*given)[::-1])
    other = made_of(*sections, trim=trim)
    assert (other.pdf == made.pdf, other.cover == made.cover) == (False, True)


def test_a_covers_own_picture_is_left_out_if_the_book_has_it(tmp_path):
    (tmp_path / "cat.txt").write_text(PAGES.posters[0].strip())
    ((entry,),) = (c.entries for c in made_of(book.Section(files=tmp_path / "cat.txt")).chapters)
    solved = [sample for sample in samples_of([entry]) if sample.diagram.scene.each(Paint)]
    assert len(solved) == len(PAGES.posters) - 1
