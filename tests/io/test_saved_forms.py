"""Files as spreadsheets, NumPy and editors save them."""

import json

import openpyxl
import pytest
from support import loshu, objects

from loshu import LoshuError, families, magic, nonogram, sudoku
from loshu.book.markdown import Markdown
from loshu.io.source import Source


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "rows",
    [
        [[8, 1, 6], [3, None, 7], [4, 9, 2]],
        [[None, 3, 2, None], [5, None, None, 8], [9, 6, 7, None], [4, None, None, 1]],
    ],
)
def test_a_small_magic_square_is_no_corner_of_a_sudoku(rows, tmp_path):
    path = workbook(tmp_path / "square.xlsx", rows)
    assert families.family_of(lambda: Source.from_path(path)).name == "magic"
    with pytest.raises(LoshuError):
        next(sudoku.read(path))


@pytest.mark.parametrize("spelling", ["{:.1f}", "{:.18e}", "{:.0E}"])
@pytest.mark.parametrize("joint", [",", ";", "\t", " "])
def test_a_picture_of_floats(spelling, joint):
    goal = ((1, 1, 0, 1), (0, 1, 1, 1), (1, 0, 0, 0))
    text = "\n".join(joint.join(map(spelling.format, row)) for row in goal)
    assert nonogram.parse(text).solution == goal


def test_a_delimiter_after_a_pictures_last_cell():
    assert nonogram.parse("1,0,1,\n0,1,1,").solution == ((1, 0, 1), (0, 1, 1))
    assert nonogram.parse("#,,#,\n,#,#,").solution == ((1, 0, 1, 0), (0, 1, 1, 0))


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_thousands_parted_by_no_break_spaces(space, tmp_path):
    square = magic.parse("6_008;-999;4_006\n1_003;;5_007\n2_004;7_009;2".replace("_", space))
    assert list(square.cells()) == [6008, -999, 4006, 1003, None, 5007, 2004, 7009, 2]
    (text := tmp_path / "heaps.csv").write_text(f"nim;3;1{space}200\nnim 3{space}400", "utf-8")
    found = objects(loshu("game", "solve", text, "--json"))
    assert [each["position"] for each in found] == ["nim 3 1200", "nim 3 400"]
    sheet = workbook(tmp_path / "heaps.xlsx", [["nim", 3, f"1{space}200"]])
    assert objects(loshu("game", "solve", sheet, "--json"))[0]["position"] == "nim 3 1200"


@pytest.mark.parametrize("names", ["game,a,b", "game;heap 1;heap 2", "game\tposition"])
def test_the_columns_of_games_named_in_small_letters(names):
    found = objects(loshu("game", "solve", "-", "--json", stdin=f"{names}\nnim,3,4\n"))
    assert [each["position"] for each in found] == ["nim 3 4"]


def test_links_and_ids_in_a_column_of_puzzles(tmp_path):
    cage = {"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}
    killer = sudoku.parse(json.dumps({"puzzle": "." * 16, "rules": [cage], "title": "Own"}))
    rows = [
        "author,puzzle,solution,twist",
        f"Ann,{sudoku.convert(killer, 'fpuzzles').strip()},,",
        "Bo,2x2:1b4l,1234341221434321,knights",
    ]
    (path := tmp_path / "links.csv").write_text("\n".join(rows))
    first, second = sudoku.read(path)
    assert (first.rules, first.credits.heading(), first.unread) == (killer.rules, "Own, by Ann", ())
    assert (second.givens[0], second.solution[1]) == ((1, None, None, 4), (3, 4, 1, 2))
    assert second.unread == ("the column 'twist', with 'knights'",)


@pytest.mark.parametrize("form", ["```\n{}\n```", "sep=,\n{}"])
def test_regions_from_a_chat_or_a_spreadsheet(form):
    regions = "1,1,1,2\n1,2,2,2\n3,3,4,4\n3,3,4,4"
    read = [sudoku.parse("." * 16, regions=text) for text in (regions, form.format(regions))]
    assert read[0].rules == read[1].rules


def test_front_matter_with_trailing_spaces():
    assert Markdown("---  \ntitle: x  \n---  \n# Foreword  \n").title == "Foreword"


def test_a_catalogues_extension_in_capitals(tmp_path):
    english = "Unique: the puzzle has exactly one solution."
    (path := tmp_path / "IT.PO").write_text(f'msgid "{english}"\nmsgstr "Unica."\n')
    assert "Unica." in loshu("sudoku", "solve", "1234341221434321", "--lang", path).stdout


def test_a_workbooks_cell_is_never_two_numbers(tmp_path):
    def square(space):
        rows = [[f"6{space}008", -999, 4006], [1003, None, 5007], [2004, 7009, 2]]
        return next(magic.read(workbook(tmp_path / "square.xlsx", rows)))

    assert square("\xa0").cells() == [6008, -999, 4006, 1003, None, 5007, 2004, 7009, 2]
    with pytest.raises(LoshuError, match="row 1 has '6 008'"):
        square(" ")


@pytest.mark.parametrize("joint", [",", "\t", " "])
def test_a_picture_with_a_blank_line_is_not_two_blocks_of_clues(joint):
    with pytest.raises(LoshuError, match="line 2: row 2 has 0 cells"):
        nonogram.parse("1,1,0,1\n\n0,1,1,1\n1,0,0,0".replace(",", joint))
    assert nonogram.parse("1,0,1\n\n1,0,1").to_json()["rows"] == [[1], [], [1]]


@pytest.mark.parametrize("cell", ["#DIV/0!", "NaN", "inf"])
def test_a_pictures_spoilt_row_is_no_title(cell):
    with pytest.raises(LoshuError):
        nonogram.parse(f"{cell},1,0,1\n0,1,1,1\n1,0,0,0")
    assert nonogram.parse("Boat,,,\n0,1,1,1\n1,0,0,0").solution == ((0, 1, 1, 1), (1, 0, 0, 0))
