"""What a spreadsheet makes of our output, and what every format keeps of a square."""

import csv
import json

import openpyxl
import pytest
from hypothesis import given, strategies as st
from support import EXAMPLES, loshu, objects

from loshu import LoshuError, UnreadableError, latin, magic, sudoku
from loshu.io.workbook_writer import from_csv


def cells(path):
    return [[(c.value, c.data_type) for c in row] for row in openpyxl.load_workbook(path).active]


def test_digits_and_formulas_stay_text(tmp_path):
    (grid,) = sudoku.read(EXAMPLES / "seventeen-grid.txt")
    record = grid.to_json() | {"title": '=HYPERLINK("x")', "author": "007", "source": "#N/A"}
    loshu("sudoku", "convert", "-o", path := tmp_path / "a.xlsx", stdin=json.dumps(record))
    filled = [cell for cell in cells(path)[1] if cell[0]]
    assert filled[1:] == [('=HYPERLINK("x")', "s"), ("007", "s"), ("#N/A", "s")]
    assert list(sudoku.read(path)) == [sudoku.Puzzle.from_json(record)]


def test_a_batch_and_a_file_a_puzzle(tmp_path):
    puzzles = list(sudoku.read(collection := EXAMPLES / "collection.sdm"))
    loshu("sudoku", "convert", collection, "-o", tmp_path / "all.xlsx")
    loshu("sudoku", "convert", collection, "-o", tmp_path / "{index}.xlsx")
    assert list(sudoku.read(tmp_path / "all.xlsx")) == puzzles
    assert list(sudoku.read(tmp_path / "3.xlsx")) == puzzles[2:3]


def test_numbers_are_numbers_unless_excel_would_round_them(tmp_path):
    loshu("magic", "convert", f"-5 . / 7 {10**20 + 1}", "-o", path := tmp_path / "a.xlsx")
    assert cells(path) == [[(-5, "n"), (".", "s")], [(7, "n"), (str(10**20 + 1), "s")]]
    assert next(magic.read(path)).givens == ((-5, None), (7, 10**20 + 1))


def test_a_cell_past_the_limit(tmp_path):
    record = next(sudoku.read(EXAMPLES / "classic.txt")).to_json() | {"title": "a" * 200_000}
    done = loshu("sudoku", "convert", "-o", tmp_path / "a.xlsx", stdin=json.dumps(record))
    assert done.returncode == 2
    assert "32,767" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["grid", "line", "csv", "json"])
@given(st.integers(3, 7), st.randoms())
def test_squares_round_trip(format, order, chance):
    for family in (magic, latin):
        full = family.build(order, seed=chance.randrange(1000)).grid
        puzzle = family.Puzzle([[v if chance.random() < 0.6 else None for v in r] for r in full])
        assert family.parse(family.convert(puzzle, format)) == puzzle


def test_a_stored_number_is_not_split_into_digits():
    puzzle = magic.Puzzle([[816357492]])
    assert magic.parse(magic.convert(puzzle, "json")) == puzzle


def test_an_error_in_the_first_column_is_no_comment():
    with pytest.raises(UnreadableError, match="line 2"):
        sudoku.parse("1,,,4,,\n#DIV/0!,4,2,,1,3\n" + ",1,,,,\n" * 4)


def test_a_row_that_reaches_past_the_usual_width():
    with pytest.raises(LoshuError):
        sudoku.parse(",,,1,7,5,,,1\n,,\n,6,5\n,ÿÿ5,ÿÿÿÿÿ\x01,6-3,,,\n,2,puzzle,solution,tie")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_table_of_ratings_is_read_back(extension, tmp_path):
    made, rated = tmp_path / f"made.{extension}", tmp_path / f"rated.{extension}"
    loshu("sudoku", "generate", "--count", 3, "--grade", "hard", "--seed", 1, "-o", made)
    assert [puzzle.credits.level for puzzle in sudoku.read(made)] == ["hard"] * 3
    assert loshu("sudoku", "rate", made, "-o", rated).returncode == 0
    found = [(puzzle.givens, float(puzzle.credits.level)) for puzzle in sudoku.read(rated)]
    assert found == [(puzzle.givens, sudoku.rate(puzzle).rating) for puzzle in sudoku.read(made)]


@pytest.mark.parametrize("family", ["sudoku", "nonogram", "latin", "magic"])
def test_a_table_of_reports(family):
    record = json.loads(loshu(family, "generate", "--seed", 1, "--json").stdout) | {"title": "=1"}
    stdin = f"{json.dumps(record)}\n" * 2
    done = loshu(family, "check", "-", "--duplicates", "--to", "csv", stdin=stdin)
    keys = "index", "line", "title", "verdict", "duplicate_of"
    rows = [[row[key] for key in keys] for row in csv.DictReader(done.stdout.splitlines())]
    assert rows == [["1", "1", "'=1", "unique", ""], ["2", "2", "'=1", "unique", "1"]]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_game_positions_under_a_title(extension, tmp_path):
    def saved(text):
        path = tmp_path / f"positions.{extension}"
        path.write_bytes(from_csv(text.encode()) if extension == "xlsx" else text.encode())
        return path

    def positions(*words):
        return [
            record.get("position") for record in objects(loshu("game", "solve", *words, "--json"))
        ]

    table = "My positions\ngame,heaps\nnim,3,4\nturtles,UDU\n"
    assert positions(saved(table)) == ["nim 3 4", "turtles UDU"]
    quoted = '"game","heaps"\n"nim","3","4"\n"turtles UDU"\n,,nim,1\n"nim",5,"1,234"\n'
    assert positions(saved(quoted)) == ["nim 3 4", "turtles UDU", "nim 1", None]
    assert positions("nim", saved("Heaps\n3\n4\n")) == ["nim 3 4"]
    assert positions(saved("turtels UDU\nnim 1\n")) == [None, "nim 1"]
