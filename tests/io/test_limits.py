"""Input past a limit is refused before the work that it would cost."""

import io
import zipfile

import openpyxl
import pytest
from pypdf.errors import LimitReachedError
from support import loshu

from loshu import LimitError, UnreadableError, latin, magic, nonogram, sudoku
from loshu.book import artwork
from loshu.io import blocks
from loshu.io.source import HeldFile


@pytest.mark.parametrize("family", [sudoku, latin, magic, nonogram])
@pytest.mark.parametrize("joint", ["", "\n"])
def test_an_array_that_nests_too_deeply(family, joint):
    with pytest.raises(LimitError, match="64 levels"):
        family.parse(f"[{joint}" * 65 + "1, 2" + f"]{joint}" * 65)


def held(text):
    return HeldFile("a.csv", text.encode())


@pytest.mark.parametrize("family", [sudoku, latin, magic])
def test_too_many_rows_of_grids(family, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_GRID_FILE_ROWS", 8)
    grid = "1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1\n"
    assert len(list(family.read(held(grid * 2 + ",,,\n" * 3)))) == 2
    assert len(list(family.read(held(f"{grid}\n" * 3)))) == 3
    with pytest.raises(LimitError, match=r"line 9: .* 8 rows"):
        list(family.read(held(grid * 3)))


@pytest.mark.parametrize("start", ["", "rows\n", "width 1\nheight 1\nrows\n", "#.\n", "$1\n"])
def test_a_long_line_after_those_that_tell_the_format(start):
    with pytest.raises(LimitError, match="2,097,152 characters"):
        nonogram.parse(start + f"# {'c' * 98}\n" * 400 + "1," * (1 << 20) + "1")


def with_last_row(path, number):
    book = openpyxl.Workbook()
    for row in ([8, 1, 6], [3, 5, 7], [4, 9, 2]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            end = b"</sheetData>"
            new.writestr(name, old.read(name).replace(end, b'<row r="%d"/>%s' % (number, end)))
    return path


def test_a_row_past_the_end_of_any_sheet(tmp_path):
    with pytest.raises(LimitError, match="1,048,576 rows"):
        list(nonogram.read(with_last_row(tmp_path / "a.xlsx", 900_000_000)))


@pytest.mark.long
def test_a_sheet_that_is_formatted_to_its_last_row(tmp_path):
    (square,) = magic.read(with_last_row(tmp_path / "a.xlsx", 1_048_576))
    assert square.cells() == [8, 1, 6, 3, 5, 7, 4, 9, 2]


def test_the_command_names_a_games_file(tmp_path):
    (path := tmp_path / "long.txt").write_text("nim" + " 1" * (9 << 20))
    assert "long.txt, line 1: the line is over" in loshu("game", "solve", path).stderr


def test_a_pdf_past_a_limit_of_its_parser_is_not_called_damaged():
    with pytest.raises(LimitError, match=r"a\.pdf: .*too complex"), artwork.reading("a.pdf"):
        raise LimitReachedError("Reached maximum number of tokens per stream.")


@pytest.mark.parametrize("family", [sudoku, latin, magic, nonogram])
def test_a_name_too_long_for_a_file(family):
    with pytest.raises(UnreadableError, match="can't read it"):
        family.read("a" * 5000)
