import io
import re
import xml.etree.ElementTree as ET
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdf
import pytest
import reportlab
from PIL import Image
from support import EXAMPLES, loshu as run

import loshu
from loshu import games, latin, magic, nonogram, sudoku

ITALIC = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
(CLASSIC,) = sudoku.read(EXAMPLES / "classic.txt")
DRAWN = {
    "sudoku": lambda: sudoku.check(next(sudoku.read(EXAMPLES / "diagonal.json"))),
    "nonogram": lambda: nonogram.check(next(nonogram.read(EXAMPLES / "stars.txt"))),
    "magic": lambda: magic.walk(5),
    "latin": lambda: latin.solve("1 . / . ."),
    "game": lambda: games.solve(games.Turtles("UDDU")),
    "plot": lambda: games.sequence("0.77", 100),
}


def inks(path):
    """The page's colours. An RGB or a grey one is None."""
    (page,) = pypdf.PdfReader(path).pages
    return {
        tuple(map(float, operands)) if operator.lower() == b"k" else None
        for operands, operator in page.get_contents().operations
        if operator.lower() in (b"k", b"rg", b"g", b"sc", b"scn")
    }


@pytest.mark.parametrize("name", DRAWN)
def test_every_family_in_every_format(name, tmp_path):
    value = DRAWN[name]()
    for format in ("svg", "png", "pdf"):
        value.save(tmp_path / f"a.{format}", width=127, dpi=100)
    svg = ET.parse(tmp_path / "a.svg").getroot()
    (page,) = pypdf.PdfReader(tmp_path / "a.pdf").pages
    with Image.open(tmp_path / "a.png") as image:
        assert (svg.get("width"), round(page.mediabox.width, 2), image.width) == ("127mm", 360, 500)
        assert image.height == round(page.mediabox.height / 360 * 500)
        assert 0.01 < np.mean(np.asarray(image.convert("L")) < 128) < 0.6
    words = "".join(text.text for text in svg.findall(".//{*}text"))
    assert sorted(re.sub(r"\s", "", words)) == sorted(re.sub(r"\s", "", page.extract_text()))
    assert all(ink[:3] == (0, 0, 0) for ink in inks(tmp_path / "a.pdf"))


def test_a_pdf_for_the_press(tmp_path):
    for name in "ab":
        CLASSIC.save(tmp_path / f"{name}.pdf", width=80, lines=(0.5, 2), font=ITALIC)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert inks(tmp_path / "a.pdf") == {(0, 0, 0, 1)}
    (page,) = pypdf.PdfReader(tmp_path / "a.pdf").pages
    (font,) = page["/Resources"]["/Font"].values()
    assert "Oblique" in font["/BaseFont"]
    assert "/FontFile2" in font["/FontDescriptor"]
    operations = page.get_contents().operations
    scale = next(float(m[0]) for m, operator in operations if operator == b"cm" and m[0] != 1)
    widths = [scale * float(operands[0]) for operands, operator in operations if operator == b"w"]
    assert widths == pytest.approx([0.5, 2], abs=0.001)


def test_a_colour_puzzle_keeps_its_colours(tmp_path):
    palette = ["#ffffff", "#3c4d6d", "#f0b429", "#000000"]
    nonogram.Puzzle.from_picture([[1, 2, 3]], palette=palette).save(tmp_path / "a.pdf")
    (page,) = pypdf.PdfReader(tmp_path / "a.pdf").pages
    fills = (operands for operands, name in page.get_contents().operations if name == b"rg")
    paints = {"#" + bytes(round(255 * part) for part in fill).hex() for fill in fills}
    assert paints == {"#3c4d6d", "#f0b429"}  # black stays black ink


def test_a_title_stays_text_or_is_refused(tmp_path):
    title = r"<b>Ação</b> (1) \ &amp;"
    replace(CLASSIC, credits=loshu.Credits(title)).save(tmp_path / "a.pdf")
    assert title in pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    with pytest.raises(loshu.UnsupportedError, match="has no '数'"):
        replace(CLASSIC, credits=loshu.Credits("数独")).save(tmp_path / "a.pdf")
    assert pypdf.PdfReader(tmp_path / "a.pdf").metadata.title == title


@pytest.mark.parametrize(
    ("name", "look", "cause"),
    [
        ("a.gif", {}, "`save` writes"),
        ("a.png", {"width": float("nan")}, "from 10 to 2000 mm"),
        ("a.png", {"width": 2000, "dpi": 2400}, "over the limit"),
        ("a.pdf", {"font": EXAMPLES / "classic.txt"}, "no TrueType font"),
    ],
)
def test_bad_choices(name, look, cause, tmp_path):
    with pytest.raises(loshu.LoshuError, match=cause):
        CLASSIC.save(tmp_path / name, **look)
    assert not list(tmp_path.iterdir())


def test_show_draws_a_solution_to_a_file_a_puzzle(tmp_path):
    files = EXAMPLES / "classic.txt", EXAMPLES / "miscopied.txt"
    done = run("sudoku", "show", *files, "--solution", "--no-title", "-o", tmp_path / "{index}.pdf")
    assert "the verdict is multiple" in done.stderr
    (path,) = tmp_path.iterdir()
    text = pypdf.PdfReader(io.BytesIO(path.read_bytes())).pages[0].extract_text()
    assert "".join(text.split()) == "".join(
        str(n) for row in sudoku.solve(CLASSIC).solution for n in row
    )
